import pytest
from llm.conftest import server
from written import HOTELS

from harness.field import write_field_corpus

__all__ = ["server"]


@pytest.fixture
def folder(tmp_path):
    """Under this seed, no column break is planted."""
    write_field_corpus(HOTELS, 5, tmp_path / "corpus")
    return tmp_path / "corpus"
