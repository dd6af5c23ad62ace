package main

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMedian(t *testing.T) {
	assert.EqualValues(t, 7, median([]int64{7}))
	assert.EqualValues(t, 5, median([]int64{900, 1, 5}))
	assert.EqualValues(t, 6, median([]int64{8, 900, 1, 4}))
}

func TestVerdict(t *testing.T) {
	missed := func(value, target float64) bool { return row{plugin: figure{value: value}, target: target}.missed() }
	assert.False(t, missed(1.5, 1.5))
	assert.True(t, missed(1.501, 1.5), "rounding for print must not pass it")
	assert.True(t, missed(math.NaN(), 1.5))
	assert.False(t, missed(99, noTarget))
}

func TestTable(t *testing.T) {
	base, plugin, floor := cost{wall: 2 * time.Second, peakBytes: 200 << 20}, cost{wall: time.Second, peakBytes: 60 << 20},
		cost{wall: 500 * time.Millisecond, peakBytes: 20 << 20}
	assert.Equal(t, `| Case | Beside | Plugin | Floor | Target | Result |
|---|---|---|---|---|---|
| wall | kubectl, 2.00 s | 0.50× (1.00 s) | 0.25× (500.0 ms) | ≤ 1× | met |
| memory | kubectl, 200 MiB | 0.30× (60 MiB) | 0.10× (20 MiB) | ≤ 0.25× | MISSED |
| Requests for each tenant, both APIs, 10 tenants |  | 7.50 (75 in all) | 4.60 (46 in all) |  |  |
| delay |  | 10.00 (1.00 s) |  | ≤ 12 | met |
`, table([]row{
		wallRow("wall", "kubectl", base, plugin, floor, 1),
		memoryRow("memory", "kubectl", base, plugin, floor, 0.25),
		requestsRow(10, 75, 46, noTarget),
		{name: "delay", plugin: added(floor, plugin, 50*time.Millisecond), target: 12},
	}))
}

func TestGrowthIsPerTenant(t *testing.T) {
	grown := growthRow(fleetWall{50, time.Second, time.Second}, fleetWall{500, 12 * time.Second, 5 * time.Second})
	assert.InDelta(t, 1.2, grown.plugin.value, 1e-9)
	assert.InDelta(t, 0.5, grown.floor.value, 1e-9)
	assert.True(t, grown.missed())
}

func TestScalingGoesByCPUTimeAndByMemory(t *testing.T) {
	small := cost{wall: time.Second, cpu: time.Second, peakBytes: 10 << 20}
	rows := scalingRows("Pods", 100, small, cost{wall: time.Minute, cpu: 12 * time.Second, peakBytes: 121 << 20})
	assert.Equal(t, []bool{false, true}, []bool{rows[0].missed(), rows[1].missed()})
}

func TestParseSizes(t *testing.T) {
	sizes, err := parseSizes("50, 500")
	require.NoError(t, err)
	assert.Equal(t, []int{50, 500}, sizes)
	for _, bad := range []string{"", "9", "50,50", "500,50", "many"} {
		_, err := parseSizes(bad)
		assert.Error(t, err, bad)
	}
}
