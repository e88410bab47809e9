import ssl
import sys
from types import SimpleNamespace

import discord
import pytest

from bot import gateway


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(gateway, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(gateway, "random", SimpleNamespace(uniform=max))
    return clock


def test_waits_double_to_a_limit_and_start_again_after_a_connection_that_lasts(clock):
    backoff, waits = gateway.Backoff(longest=30, lasted=8), []
    for _ in range(5000):
        waits.append(backoff.delay(spare=2))
        clock.now += waits[-1]
    assert waits[:8] == [0, 0, 1, 2, 4, 8, 16, 30]
    assert waits[-1] == 30
    clock.now += 9
    assert backoff.delay(spare=2) == 0


@pytest.mark.parametrize("shards", [1, 7])
def test_a_day_of_failures_leaves_half_of_the_logins(shards):
    remaining, seconds_left = 1000, 86_400
    while True:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
        seconds_left -= gateway.login_delay(limits, shards) + 1
        if seconds_left < 0:
            break
        remaining -= shards
    assert 500 <= remaining < 520


def test_macos_gets_root_certificates_from_certifi(monkeypatch):
    loaded = []
    monkeypatch.setattr(gateway, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "certifi", SimpleNamespace(where=lambda: "roots.pem"))
    monkeypatch.setattr(ssl.SSLContext, "load_verify_locations", lambda _, f: loaded.append(f))
    assert gateway.certificates().verify_mode == ssl.CERT_REQUIRED
    assert loaded == ["roots.pem"]
