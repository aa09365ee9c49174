import pytest

from roommap.llm.openai import read_reply
from roommap.llm.retries import AttemptError


def body(message, finish_reason="stop", **usage):
    return {"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}


@pytest.mark.parametrize(("completion", "total"), [(950, 2950), (50, 2950), (950, None)])
def test_reasoning_is_in_the_output_once_wherever_the_server_counts_it(completion, total):
    said = body(
        {"content": "{}"},
        prompt_tokens=2000,
        completion_tokens=completion,
        completion_tokens_details={"reasoning_tokens": 900},
        total_tokens=total,
    )
    tokens = read_reply(said).tokens
    assert (tokens.output, tokens.reasoning) == (950, 900)


@pytest.mark.parametrize("reason", ["content_filter", "content_filter: PROHIBITED_CONTENT"])
def test_a_filter_that_leaves_no_message_is_a_refusal(reason):
    assert read_reply({"choices": [{"finish_reason": reason}]}).ending == "refused"


def test_a_gateways_error_is_not_graded_as_the_models_reply():
    with pytest.raises(AttemptError, match="broke off"):
        read_reply(body({"content": '{"break_class": '}, "error"))
