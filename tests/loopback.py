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
    """Besides ERRORS, a step of the script is one of: ok, truncated, refused, null, prompt cut,
    cut at 2048, no usage, echo, html, dropped, and held, which answers only after `release()`."""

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
        self._released = threading.Event()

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
        self._released.set()

    def wait_for_requests(self, count):
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.requests) >= count, timeout=120)

    def step_for(self, request):
        with self._arrival:
            self.requests.append(request)
            step = self.script.pop(0) if self.script else self.otherwise
            self._arrival.notify_all()
        if step == "held":
            self._released.wait()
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
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {
            "prompt_tokens": read,
            "prompt_tokens_details": {"cached_tokens": CACHED},
            "completion_tokens": OUTPUT,
            "total_tokens": read + OUTPUT,
            "completion_tokens_details": {"reasoning_tokens": REASONING},
        },
    }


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
