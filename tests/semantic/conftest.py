import pytest

from monitor.semantic.prepare import DEFAULT


@pytest.fixture
def default_model():
    """A mirror of the hub need not carry it."""
    import huggingface_hub

    try:
        huggingface_hub.hf_hub_download(DEFAULT, "config.json")
    except OSError as error:
        pytest.skip(f"The hub does not give {DEFAULT}: {error}")
    return DEFAULT
