from roommap.llm.anthropic import read_reply

TEXT = [{"type": "text", "text": '{"notes": []}'}]


def test_a_refusal_says_its_category():
    details = {"type": "refusal", "category": "reasoning_extraction"}
    reply = read_reply({"content": [], "stop_reason": "refusal", "stop_details": details})
    assert reply.ending == "refused"
    assert "reasoning_extraction" in reply.fault


def test_a_reply_that_broke_the_schema_is_billed_and_discarded():
    usage = {"input_tokens": 9, "output_tokens": 4}
    body = {"content": TEXT, "stop_reason": "schema_enforcement_failed", "usage": usage}
    reply = read_reply(body)
    assert (reply.text, reply.tokens.output) == ("", 4)
