"""The compiled part of the sampler. docs/model.md has its equations."""
