package main

import (
	"fmt"
	"strings"
	"time"
)

const (
	noTarget = 0
	times    = "×"
)

// figure is a number to judge, with the measurement that it came from. The zero value was not measured.
type figure struct {
	value    float64
	absolute string
}

type row struct {
	name, beside, unit string
	plugin, floor      figure
	// target is the most that the plugin's value may be.
	target float64
}

func wallRow(name, beside string, base, plugin, floor cost, target float64) row {
	of := func(c cost) figure { return figure{float64(c.wall) / float64(base.wall), duration(c.wall)} }
	return row{name: name, beside: beside + ", " + duration(base.wall), unit: times, plugin: of(plugin), floor: of(floor), target: target}
}

func memoryRow(name, beside string, base, plugin, floor cost, target float64) row {
	of := func(c cost) figure {
		return figure{float64(c.peakBytes) / float64(base.peakBytes), mebibytes(c.peakBytes)}
	}
	return row{name: name, beside: beside + ", " + mebibytes(base.peakBytes), unit: times, plugin: of(plugin), floor: of(floor), target: target}
}

func requestsRow(size, plugin, floor int, target float64) row {
	of := func(total int) figure { return figure{float64(total) / float64(size), fmt.Sprintf("%d in all", total)} }
	return row{name: fmt.Sprintf("Requests for each tenant, both APIs, %d tenants", size), plugin: of(plugin), floor: of(floor), target: target}
}

// growthRow stays at or under 1 while cost grows no faster than the fleet.
func growthRow(small, large fleetWall) row {
	of := func(before, after time.Duration) figure {
		before, after = before/time.Duration(small.size), after/time.Duration(large.size)
		return figure{float64(after) / float64(before), duration(after)}
	}
	return row{
		name:   fmt.Sprintf("`-A -o json`, wall time for each tenant, %d tenants", large.size),
		beside: fmt.Sprintf("itself at %d, %s", small.size, duration(small.plugin/time.Duration(small.size))),
		unit:   times, plugin: of(small.plugin, large.plugin), floor: of(small.floor, large.floor), target: growthTarget,
	}
}

// added counts the extra wall time in a unit.
func added(before, after cost, unit time.Duration) figure {
	return figure{float64(after.wall-before.wall) / float64(unit), duration(after.wall)}
}

// missed is written so that NaN misses.
func (r row) missed() bool { return r.target != noTarget && !(r.plugin.value <= r.target) }

func (r row) cells() []string {
	target, verdict := "", ""
	if r.target != noTarget {
		target, verdict = fmt.Sprintf("≤ %g%s", r.target, r.unit), "met"
	}
	if r.missed() {
		verdict = "MISSED"
	}
	return []string{r.name, r.beside, r.plugin.in(r.unit), r.floor.in(r.unit), target, verdict}
}

func (f figure) in(unit string) string {
	if f == (figure{}) {
		return ""
	}
	return fmt.Sprintf("%.2f%s (%s)", f.value, unit, f.absolute)
}

func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| Case | Beside | Plugin | Floor | Target | Result |\n|---|---|---|---|---|---|\n")
	for _, r := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(r.cells(), " | "))
	}
	return text.String()
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20)) }
