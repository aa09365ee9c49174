"""A real HTTP server on loopback that speaks both protocols, and misbehaves to order.

Its replies are scripted. They are for tests and benchmarks, and are never a model's.

    with ModelServer(delay=0.2) as server:
        server.script = ["429", "ok", "truncated"]   # then `server.otherwise`, for ever
        subprocess.run(command, env=os.environ | server.environment())
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from roommap.llm.endpoint import Endpoint

KEY = "sk-test-5f3a9c1e7b2d4086"
PROVIDERS = ("openai-compatible", "anthropic")
PRICED_MODEL = {"openai-compatible": "gpt-5-mini", "anthropic": "claude-haiku-4-5"}
CLEAN_ANSWER = json.dumps(
    {
        "break_class": "none",
        "break_count": 0,
        "position": "IN-STEP",
        "action": "NO-ACTION",
        "citation": None,
        "confidence": 0.5,
        "why": "A scripted reply.",
    }
)
CACHED, CACHE_WRITTEN, OUTPUT, REASONING = 100, 20, 50, 30
GEMINI_THINKING = 20_000

# Status, headers and message. {key} and {url} are echoed, as careless servers do.
ERRORS = {
    "400": (400, {}, "the request is invalid"),
    "401": (401, {}, "Incorrect API key provided: {key}, sent to {url}"),
    "400 for the key": (400, {}, "API key not valid. Please pass a valid API key."),
    "404": (404, {}, "no such model at {url}"),
    "429": (429, {"Retry-After": "0"}, "slow down"),
    "429 for 7 s": (429, {"Retry-After": "7"}, "slow down"),
    "429 for an hour": (429, {"Retry-After": "3600"}, "slow down"),
    "500": (500, {}, "upstream {url} failed for {key}"),
    "500, final": (500, {"x-should-retry": "false"}, "do not try again"),
    "529": (529, {}, "overloaded"),
    "redirect": (307, {"Location": "/elsewhere"}, "moved"),
    "quota": (429, {}, "insufficient_quota"),
    "no credit": (400, {}, "Your credit balance is too low"),
    "no schema": (400, {}, "response_format and output_config are not supported"),
    "old cap": (400, {}, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    "no temperature": (400, {}, "temperature is not supported with this model"),
}


def _error(message, **fields):
    return {"error": {"message": message, **fields}}


def _anthropic_error(kind, message):
    return {"type": "error", **_error(message, type=kind)}


_RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "7s"}
_ALLOWANCE = "Request too large for {} on tokens per {} (TPM): Limit 8000, Requested 34500."
_UPSTREAM = _error("Provider returned error", code=502)

# Status, headers and whole body, in the shape that the named provider gives them.
PROVIDER_ERRORS = {
    "azure filter": (
        400,
        {},
        _error(
            "The response was filtered due to the prompt.",
            param="prompt",
            code="content_filter",
            innererror={"code": "ResponsibleAIPolicyViolation"},
        ),
    ),
    "openai filter": (400, {}, _error("Invalid prompt.", code="invalid_prompt")),
    "anthropic filter": (
        400,
        {},
        _anthropic_error("invalid_request_error", "Output blocked by content filtering policy"),
    ),
    "openrouter moderation": (
        403,
        {},
        _error("Moderated.", code=403, metadata={"reasons": ["harassment"], "flagged_input": "x"}),
    ),
    "openrouter in-flight budget": (
        402,
        {"Retry-After": "7"},
        _error("Wait.", code=402, metadata={"limit_source": "openrouter_in_flight_budget"}),
    ),
    "openrouter no credits": (402, {}, _error("Insufficient credits.", code=402)),
    "openrouter budget": (403, {}, _error("Budget limit exceeded", code=403)),
    "openrouter 502 in a 200": (200, {}, _UPSTREAM),
    "openrouter 429 in a 200": (200, {}, _error("Rate-limited upstream.", code=429)),
    "openrouter error in a choice": (
        200,
        {},
        {"choices": [{"message": {"content": "{"}, "finish_reason": "error", **_UPSTREAM}]},
    ),
    "anthropic overload in a 200": (200, {}, _anthropic_error("overloaded_error", "Overloaded")),
    "deepseek out of resources": (
        200,
        {},
        {
            "choices": [
                {"message": {"content": ""}, "finish_reason": "insufficient_system_resource"}
            ]
        },
    ),
    "gemini 429": (
        429,
        {},
        [
            _error(
                "You exceeded your current quota, please check your plan and billing details.",
                code=429,
                status="RESOURCE_EXHAUSTED",
                details=[_RETRY_INFO],
            )
        ],
    ),
    "429 with no advice": (429, {}, _anthropic_error("rate_limit_error", "Lower max_tokens.")),
    "vllm max_tokens": (
        400,
        {},
        _error(
            "'max_tokens' or 'max_completion_tokens' is too large: 32000. This model's maximum "
            "context length is 8192 tokens and your request has 2778 input tokens.",
            type="BadRequestError",
            code=400,
        ),
    ),
    "groq max_tokens": (
        413,
        {},
        _error(_ALLOWANCE.format("model `m`", "minute"), type="tokens", code="rate_limit_exceeded"),
    ),
    "openai max_tokens": (429, {}, _error(_ALLOWANCE.format("gpt-4o", "min"), type="tokens")),
    "prompt too long": (400, {}, _error("Reduce the messages.", code="context_length_exceeded")),
}


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def prefix(self):
        system = self.body.get("system")
        return system[0]["text"] if system else self.body["messages"][0]["content"]

    @property
    def message(self):
        return self.body["messages"][-1]["content"]


class ModelServer(ThreadingHTTPServer):
    """Besides the errors above, a step of the script is one of: ok, truncated, refused, null,
    prompt cut, cut at 2048, no usage, gemini thinking, echo, html, dropped, dripping body,
    dripping headers, and held, which answers only after `release()`."""

    request_queue_size = 128

    def __init__(self, delay=0.0, answer=lambda request: CLEAN_ANSWER):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.delay = delay
        self.answer = answer
        self.characters_a_token = 3
        self.script = []
        self.otherwise = "ok"
        self.requests = []
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"
        self._arrival = threading.Condition()
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self.shutdown()
        self.server_close()

    def endpoint(self, provider=PROVIDERS[0], model=None):
        return Endpoint(provider, model or PRICED_MODEL[provider], self.base_url, KEY)

    def environment(self, provider=PROVIDERS[0], model=None):
        model = model or PRICED_MODEL[provider]
        return {"PROVIDER": provider, "BASE_URL": self.base_url, "MODEL": model, "API_KEY": KEY}

    def release(self):
        self.released.set()

    def wait_for_requests(self, count):
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.requests) >= count, timeout=120)

    def step_for(self, request):
        with self._arrival:
            self.requests.append(request)
            step = self.script.pop(0) if self.script else self.otherwise
            self._arrival.notify_all()
        if step == "held":
            self.released.wait()
        time.sleep(self.delay)
        return step


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # Tests kill clients on purpose.
            super().handle()

    def log_message(self, *_):
        pass

    def end_headers(self):
        if "Origin" in self.headers:  # A browser, which asks first whether its page may call.
            self.send_header("Access-Control-Allow-Origin", self.headers["Origin"])
            asked = self.headers.get("Access-Control-Request-Headers", "")
            self.send_header("Access-Control-Allow-Headers", asked)
        super().end_headers()

    def do_OPTIONS(self):
        self._send(200, "")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        step = self.server.step_for(request)
        secrets = {"key": KEY, "url": self.server.base_url}
        if step in ERRORS:
            status, headers, message = ERRORS[step]
            self._send(
                status, json.dumps({"error": {"message": message.format(**secrets)}}), headers
            )
        elif step in PROVIDER_ERRORS:
            status, headers, error = PROVIDER_ERRORS[step]
            self._send(status, json.dumps(error), headers)
        elif step.startswith("dripping"):
            self._drip(b"X-Wait:" if "headers" in step else b"Content-Length: 99999\r\n\r\n")
        elif step == "dropped":
            self.close_connection = True
        elif step == "html":
            self._send(200, "<html>Sign in to {url}</html>".format(**secrets))
        else:
            text = self.server.answer(request)
            texts = {"truncated": text[:20], "refused": None, "null": None, "echo": f"{secrets}"}
            whole = len(request.prefix + request.message) // self.server.characters_a_token
            read = {"prompt cut": whole // 4, "cut at 2048": 2048}.get(step, whole)
            speak = {"/v1/messages": _anthropic, "/v1/chat/completions": _openai}[self.path]
            reply = speak(step, texts.get(step, text), read) | {"model": body["model"]}
            self._send(200, json.dumps(reply | {"usage": None} if step == "no usage" else reply))

    def _drip(self, start):
        self.close_connection = True
        self.wfile.write(b"HTTP/1.1 200 OK\r\n" + start)
        while not self.server.released.wait(0.01):
            self.wfile.write(b" ")

    def _send(self, status, text, headers=()):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(text.encode())}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())


def _openai(step, text, read):
    refusal = "I cannot help with that." if step == "refused" else None
    message = {"role": "assistant", "content": text, "refusal": refusal}
    ending = "length" if step == "truncated" else "stop"
    usage = {"prompt_tokens": read, "completion_tokens": OUTPUT, "total_tokens": read + OUTPUT}
    if step == "gemini thinking":
        usage["total_tokens"] += GEMINI_THINKING
    else:
        usage["prompt_tokens_details"] = {"cached_tokens": CACHED}
        usage["completion_tokens_details"] = {"reasoning_tokens": REASONING}
    return {"choices": [{"index": 0, "message": message, "finish_reason": ending}], "usage": usage}


def _anthropic(step, text, read):
    thinking = {"type": "thinking", "thinking": '{"break_class": "code_collision"}'}
    return {
        "content": [thinking, {"type": "text", "text": text}] if text else [],
        "stop_reason": {"truncated": "max_tokens", "refused": "refusal"}.get(step, "end_turn"),
        "usage": {
            "input_tokens": max(0, read - CACHED - CACHE_WRITTEN),
            "cache_read_input_tokens": CACHED,
            "cache_creation_input_tokens": CACHE_WRITTEN,
            "output_tokens": OUTPUT,
            "output_tokens_details": {"thinking_tokens": REASONING},
        },
    }
