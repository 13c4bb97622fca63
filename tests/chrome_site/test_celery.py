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
