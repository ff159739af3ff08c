"""A service's answer may have been saved although it has no transcript."""

from spacy_structpred.transcripts.recognisers.node import Node

_CAUSES = ("message", "Message", "reason", "description")
_UNFINISHED = ("queued", "waiting", "processing", "running", "in_progress")
_FAILED = ("error", "failed", "rejected")


def error_in(node: Node) -> str:
    """The words that report it, or "" if this is no error."""
    error = node.get("error", "err_msg")
    if not error and isinstance(node.value, dict):
        if {node.name("type"), node.name("message")} & {"Error", "FatalError", "error"}:
            error = node.get("reason", "description") or node.value
        elif len(node.value) == 1 and next(iter(node.value)).endswith(("Exception", "Message")):
            (error,) = node.value.values()  # Amazon's
    if not error or error is True:
        return ""
    return f"the error {str(Node(error).get(*_CAUSES) or error)[:200]!r}"


def failure_of(node: Node) -> str:
    """Why a response has no transcript, or "" if it has one or gives no cause."""
    if node.get("text", "results", "segments", "words"):
        return ""
    if error := error_in(node):
        return f"it has no transcript, but {error}"
    status = node.name("status") or node.field("job").name("status")
    if status.lower() in (*_UNFINISHED, *_FAILED):
        return f"it has no transcript, and its status is {status!r}"
    return ""
