"""Models by name, from a server on this machine that answers as Hugging Face's does."""

import http.server
import json
import threading
from pathlib import Path

import pytest

import bicorp

MODEL = Path(__file__).parent / "encoders/bert"
TEXTS = ["a small text", "another one"]
COMMIT = "0123456789" * 4
WEIGHTS = "model.safetensors"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        repository, _, rest = self.path.partition("/resolve/")
        name = rest.partition("/")[2]
        hub.requests.append((name, self.headers["Range"]))
        fault = hub.faults[name].pop(0) if hub.faults.get(name) else None
        if hub.token and self.headers["Authorization"] != f"Bearer {hub.token}":
            fault = 401
        elif repository != "/some/model" or name not in hub.files:
            fault = 404
        if isinstance(fault, int):
            return self.send_error(fault)
        start = int((self.headers["Range"] or "bytes=0-")[6:-1])
        body = hub.files[name][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body))
        if hub.commit:
            self.send_header("X-Repo-Commit", hub.commit)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        paths = [path for path in MODEL.rglob("*") if path.is_file()]
        server.files = {path.relative_to(MODEL).as_posix(): path.read_bytes() for path in paths}
        server.requests, server.faults, server.token, server.commit = [], {}, None, COMMIT
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ["HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN", "HF_TOKEN_PATH", "BICORP_CACHE"]:
            monkeypatch.delenv(name, raising=False)
        for name in ["NO_PROXY", "no_proxy"]:
            monkeypatch.setenv(name, "*")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "usual"))
        yield server
        server.shutdown()


def is_downloaded():
    return (bicorp.encode(TEXTS, "some/model") == bicorp.encode(TEXTS, MODEL)).all()


def names(hub):
    return [name for name, _ in hub.requests]


def test_a_model_goes_to_the_shared_cache_and_then_works_offline(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "named"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "yes")
    with pytest.raises(bicorp.DownloadError, match="HF_HUB_OFFLINE"):
        is_downloaded()
    assert not hub.requests
    monkeypatch.setenv("HF_HUB_OFFLINE", "0")
    assert is_downloaded()
    repository = tmp_path / "named/models--some--model"
    assert (repository / "refs/main").read_text() == COMMIT
    assert (repository / "snapshots" / COMMIT / WEIGHTS).read_bytes() == hub.files[WEIGHTS]
    hub.requests.clear()
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert is_downloaded() and not hub.requests


@pytest.mark.parametrize("commit", [COMMIT, None])
def test_a_cache_that_is_named_for_bicorp_gets_the_model(commit, hub, tmp_path, monkeypatch):
    hub.commit = commit
    monkeypatch.setenv("BICORP_CACHE", str(tmp_path / "own"))
    assert is_downloaded()
    assert (tmp_path / "own/encoders/some/model" / WEIGHTS).is_file() and not (tmp_path / "home").exists()


def test_a_token_comes_from_the_environment_or_the_login(hub, tmp_path, monkeypatch):
    hub.token = "made-up"
    with pytest.raises(bicorp.DownloadError, match="401.*HF_TOKEN"):
        is_downloaded()
    (tmp_path / "home").mkdir()
    (tmp_path / "home/token").write_text("made-up\n")
    monkeypatch.setenv("HF_TOKEN", "another")
    with pytest.raises(bicorp.DownloadError, match="401"):
        is_downloaded()
    monkeypatch.delenv("HF_TOKEN")
    assert is_downloaded()


def test_a_busy_server_is_asked_again_and_a_cut_file_goes_on(hub):
    hub.faults = {"modules.json": [503], WEIGHTS: ["cut"] * 8}
    assert is_downloaded()
    ranges = [asked for name, asked in hub.requests if name == WEIGHTS]
    assert ranges[:2] == [None, f"bytes={len(hub.files[WEIGHTS]) // 2 - 1}-"] and len(ranges) == 9


def test_finished_files_outlast_a_failure(hub):
    hub.faults = {WEIGHTS: [403]}
    with pytest.raises(bicorp.DownloadError, match="403"):
        is_downloaded()
    hub.requests.clear()
    assert is_downloaded()
    assert WEIGHTS in names(hub) and "tokenizer.json" not in names(hub)


def test_a_model_with_no_weights_is_fetched_again(hub):
    weights = hub.files.pop(WEIGHTS)
    with pytest.raises(bicorp.InputError, match="lacks model.safetensors"):
        is_downloaded()
    hub.files[WEIGHTS] = weights
    assert is_downloaded()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("config.json", {"model_type": "t5"}),
        ("1_Pooling/config.json", {"pooling_mode": "max"}),
        ("tokenizer.json", {}),
    ],
)
def test_a_model_that_cannot_run_is_refused_before_its_weights(name, settings, hub):
    hub.files[name] = json.dumps(settings).encode()
    with pytest.raises(bicorp.InputError, match="sentence-transformers model"):
        is_downloaded()
    assert not any(name.endswith(WEIGHTS) for name in names(hub))


def test_a_wrong_name_is_named(hub):
    with pytest.raises(bicorp.DownloadError, match="404.*check the model's name"):
        bicorp.encode(TEXTS, "some/other")
    with pytest.raises(bicorp.OptionError, match="a folder, or a name"):
        bicorp.encode(TEXTS, "../missing")
