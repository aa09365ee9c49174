from llm.conftest import server

__all__ = ["server"]
