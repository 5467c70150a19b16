"""The pages that go back to the pupils: each answer, with its faults marked and named."""
