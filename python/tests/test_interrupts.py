import _thread
import signal
import sys
import threading
import time

import pytest

import bicorp


@pytest.fixture
def ctrl_c():
    """A shell starts background jobs with the signal ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_other_threads_run_and_ctrl_c_stops_the_work(ctrl_c, texts, given, tmp_path):
    large = [[f"{text} {copy}" for text in side for copy in range(100)] for side in texts]

    def interrupt_once_begun():
        # This needs the GIL while the call is under way.
        while not (tmp_path / ".bicorp-lock").exists():
            time.sleep(0.01)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        bicorp.run(*large, output=tmp_path, **given)
    # The folder stays locked until the work has stopped. The deadline only keeps a failure from hanging.
    deadline = time.monotonic() + 300
    while True:
        try:
            bicorp.compare(*texts, output=tmp_path, **given)
            break
        except bicorp.FileError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
    assert not (tmp_path / "report.html").exists()


def test_ctrl_c_stops_a_method_and_leaves_the_pair_fit_for_use(ctrl_c, texts, given):
    large = [[f"{text} {copy}" for text in side for copy in range(100)] for side in texts]
    pair = bicorp.CorpusPair(*large, **given)
    main = threading.get_ident()

    def interrupt_once_begun():
        while sys._current_frames()[main].f_code.co_name != "give_to":
            time.sleep(0.001)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        pair.run()
    assert pair.compare().lg > 0.9
