"""Reading /metrics."""

from prometheus_client.parser import text_string_to_metric_families


def samples(api, prefix=""):
    lines = [line for line in api.send("GET", "/metrics").text.splitlines() if line.startswith(prefix)]
    families = text_string_to_metric_families("\n".join(lines))
    return [sample for family in families for sample in family.samples]


def metric(api, name, **labels):
    """None if it is left out."""
    return next((it.value for it in samples(api, name) if (it.name, it.labels) == (name, labels)), None)
