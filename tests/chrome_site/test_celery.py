"""The workers that `up` runs in threads, on the broker of REDIS_URL if that is set."""

import json

WATCH_TASKS = """
import json, queue, threading
from celery.signals import task_postrun
from chrome_site.celery import app, start_in_threads

ran = queue.Queue()

@task_postrun.connect
def note(task, **_):
    ran.put((task.name, threading.current_thread().name))

start_in_threads()
for _ in range(10):
    app.send_task("chrome_table.sweep")
    app.send_task("chrome_table.deliver")
print(json.dumps(sorted({ran.get(timeout=60) for _ in range(20)})))
"""


def test_timers_and_mail_each_keep_to_their_own_thread(site):
    site.manage("migrate")
    result = site.manage("shell", "--no-imports", "-c", WATCH_TASKS)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == [
        ["chrome_table.deliver", "celery-outbox"],
        ["chrome_table.sweep", "celery-celery"],
    ]


SET_THE_CLOCK_BACK = """
import queue, time, time_machine
from celery.signals import task_prerun
from chrome_site.celery import start_in_threads

ran = queue.Queue()

@task_prerun.connect
def note(task, **_):
    ran.put(task.name)

def await_each_task(times):
    names = []
    while min(map(names.count, ("chrome_table.sweep", "chrome_table.deliver"))) < times:
        names.append(ran.get(timeout=60))

start_in_threads()
await_each_task(1)
with time_machine.travel(time.time() - 3600):
    await_each_task(2)
"""


def test_beat_goes_on_when_the_clock_is_set_back(site):
    site.manage("migrate")
    result = site.manage("shell", "--no-imports", "-c", SET_THE_CLOCK_BACK)
    assert result.returncode == 0, result.stderr
