"""A site on paper and on a screen. `SitePlan` is all that the rest of the package uses."""
