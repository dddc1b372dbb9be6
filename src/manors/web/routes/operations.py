"""What a load balancer and a monitor ask."""

import asyncio
from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from manors.tables.registry import Tables
from manors.web.services import Services

router = APIRouter()


class _TableMetrics(Collector):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def collect(self) -> Iterator[Metric]:
        tables = self._tables
        yield GaugeMetricFamily("manors_tables", "Tables in memory.", len(tables.loaded))
        yield GaugeMetricFamily("manors_live_tables", "Tables that step physics.", len(tables.ticker.tables))
        yield GaugeMetricFamily(
            "manors_connections", "Connections to tables.", sum(1 for _ in tables.connections())
        )
        yield GaugeMetricFamily("manors_tasks", "Tasks on the event loop.", len(asyncio.all_tasks()))
        yield CounterMetricFamily(
            "manors_dropped_ticks", "Ticks lost to overload.", tables.ticker.dropped_ticks
        )
        moves = CounterMetricFamily("manors_moves", "Moves, by outcome.", labels=["outcome"])
        for outcome, count in tables.outcomes.items():
            moves.add_metric([outcome], count)
        yield moves


@router.get("/healthz")
def health(services: Services) -> dict[str, str]:
    """200 while the database answers, and 503 otherwise."""
    services.store.check()
    return {"status": "ok"}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(services: Services) -> Response:
    """Prometheus metrics."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_TableMetrics(services.tables))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
