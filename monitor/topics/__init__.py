"""The online DAPYP sampler, which groups items into topics as they arrive."""
