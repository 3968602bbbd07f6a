"""What an entrant is told of their own tasks and versions, as JSON. docs/web.md describes it."""

from datetime import UTC, datetime

from arena.host.quotas import Allowance, Quota
from arena.host.tasks import Task, TaskKind, Tasks
from arena.report.figures import Json
from arena.store.entries import Entry


def moment_json(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")


def task_json(task: Task, place: int | None) -> Json:
    return {
        "id": task.id,
        "kind": task.kind.value,
        "state": task.state.value,
        "reason": task.reason,
        "version": task.version,
        "filename": task.filename,
        "sha256": task.sha256,
        "received": moment_json(task.received),
        "place": place,
        "machine_fault": bool(task.machine_fault),
    }


def details_json(task: Task, tasks: Tasks) -> Json:
    """A practice's `results` list only the games whose replays are still kept."""
    kept = tasks.replay_ids(task)
    results = [
        each | {"replays": [game for game in each["replays"] if game["id"] in kept]}
        for each in tasks.results(task)
    ]
    return {"log": tasks.log(task), "results": results}


def entry_json(entry: Entry | None) -> Json:
    versions = [
        {"version": each.number, "digest": each.digest, "submitted": moment_json(each.submitted)}
        for each in (entry.versions if entry else ())
    ]
    return {
        "status": entry.status.value if entry else None,
        "reason": entry.reason if entry else "",
        "playing": (entry and entry.playing) or None,
        "versions": versions,
    }


def allowance_json(allowance: Allowance) -> Json:
    hosting = allowance.hosting
    return {
        "now": moment_json(allowance.now),
        "deadline": moment_json(allowance.deadline.timestamp() if allowance.deadline else None),
        "closed": allowance.why_closed or None,
        "notice": hosting.notice,
        "quota": {
            "submissions": _quota_json(allowance.quota(TaskKind.SUBMISSION)),
            "practice": _quota_json(allowance.quota(TaskKind.PRACTICE)),
            "max_upload": hosting.max_upload,
            "max_disk": hosting.max_disk,
            "disk": allowance.disk,
        },
    }


def _quota_json(quota: Quota) -> Json:
    return {"limit": quota.limit, "left": quota.left, "next": moment_json(quota.next_at)}
