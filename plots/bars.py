"""A bar for each row, under the ceiling and the pin bandwidth: the ladder, and tables like it."""

import itertools
import math
from pathlib import Path

from common import (
    CLOCK_NAMES,
    Row,
    colour_of,
    for_each_table,
    format_count,
    grouped,
    is_sweep,
    read_rows,
    save,
)
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def draw_limits(axes: Axes, rows: list[Row]) -> None:
    """Of a ceiling's variants, it draws the fastest."""
    ceilings = grouped((r for r in rows if r.is_ceiling and r.ok), lambda r: r.name.split("+")[0])
    limits = [
        (name, max(row.speed for row in same), dashes)
        for (name, same), dashes in zip(ceilings.items(), itertools.cycle(["--", "-.", "-"]))
    ]
    if not math.isnan(rows[0].pin_gb_per_s) and not rows[0].unit:
        limits.append(("pins", rows[0].pin_gb_per_s, ":"))
    for name, speed, dashes in limits:
        label = f"{name.replace('-', ' ')}, {speed:,.0f}"
        axes.axvline(speed, color="#333333", linestyle=dashes, linewidth=1, label=label)
    if limits:
        across = 2  # a third would run into the panel's title
        axes.legend(
            loc="lower right", bbox_to_anchor=(1, 0.985), ncols=across, fontsize=9, borderpad=0
        )


def draw_panel(axes: Axes, rows: list[Row], names: list[str]) -> None:
    """`names` is shared by both clocks' panels, so that a row is at the same height in each."""
    bars = {row.name: row for row in rows}
    longest = max((row.speed for row in rows if row.ok), default=1)
    if rows[0].pin_gb_per_s > longest and not rows[0].unit:  # the axis then runs up to the pins
        longest = rows[0].pin_gb_per_s
    for place, name in enumerate(names):
        row = bars.get(name)
        if row is None or not row.ok:
            remark = "failed" if row else "waits, so it has no gpu clock"
            axes.text(0, place, f" {remark}", va="center", color="#777777", fontsize=9)
            continue
        axes.barh(place, row.speed, height=0.72, color=colour_of(name))
        slow, fast = (row.speed * row.median_us / us for us in (row.p90_us, row.p10_us))
        axes.plot([slow, fast], [place, place], color="#222222", linewidth=1)
        label = f" {row.speed:,.0f} " if row.speed >= 100 else f" {row.speed:.3g} "
        if row.speed > 0.25 * longest:
            axes.text(0, place, label, va="center", color="white", fontweight="bold")
        else:
            axes.text(fast, place, label, va="center")
    draw_limits(axes, rows)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_xlabel(f"{rows[-1].speed_unit}, {CLOCK_NAMES[rows[0].clock]}")
    axes.set_title(f"{rows[0].type}, n = {format_count(rows[0].n)}")


def draw(table: Path, folder: Path) -> None:
    rows = read_rows(table)
    if not rows or is_sweep(rows):
        return
    cases = list(grouped(rows, lambda row: (row.type, row.n)).values())
    names = [
        list(grouped((r for r in case if not r.is_ceiling), lambda r: r.name)) for case in cases
    ]
    clocks = [clock for clock in CLOCK_NAMES if any(row.clock == clock for row in rows)]

    heights = [1.0 + 0.3 * len(case_names) for case_names in names]
    names_width = 0.09 * max(len(row.name) for row in rows)
    figure = Figure(figsize=(names_width + 5.4 * len(clocks), 0.5 + sum(heights)))
    figure.suptitle(f"{table.stem} on {rows[0].device}", fontweight="bold")
    panels = figure.subplots(
        len(cases), len(clocks), sharex="row", sharey="row", squeeze=False,
        height_ratios=[len(case_names) for case_names in names],
    )  # fmt: skip
    for case, case_names, line in zip(cases, names, panels, strict=True):
        by_clock = grouped(case, lambda row: row.clock)
        for clock, axes in zip(clocks, line, strict=True):
            if clock in by_clock:
                draw_panel(axes, by_clock[clock], case_names)
            else:
                axes.set_axis_off()
    save(figure, folder / f"{table.stem}.png")


if __name__ == "__main__":
    for_each_table(draw)
