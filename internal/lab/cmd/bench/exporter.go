package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"cozy-diagnose/internal/lab/rig"
)

const (
	exporterPasses = 200
	// exporterTarget allows for where in its cycle the garbage collector is.
	exporterTarget = 1.1
	scrapeEvery    = 100 * time.Millisecond

	chartMemoryLimit   = 512 << 20
	exporterPeakTarget = 0.5
)

// exporterGrowth compares the last quarter of the passes with the second. In the first, the heap finds its size.
func (b *bench) exporterGrowth(ctx context.Context) error {
	quarters, err := b.sampleExporter(ctx, b.passes)
	if err != nil {
		return err
	}
	if len(quarters[1]) == 0 {
		return fmt.Errorf("%d passes are too few to sample", b.passes)
	}
	b.rows = append(b.rows, exporterRow(b.passes, b.fleet.size, median(quarters[1]), median(quarters[3])))
	return nil
}

func (b *bench) exporterPeak(ctx context.Context) error {
	quarters, err := b.sampleExporter(ctx, b.runs+1)
	if err != nil {
		return err
	}
	peak := slices.Max(slices.Concat(quarters[:]...))
	b.rows = append(b.rows, row{
		name:   fmt.Sprintf("`serve-metrics`, most resident memory, %d tenants", b.fleet.size),
		beside: "its chart's limit, " + mebibytes(chartMemoryLimit),
		unit:   times, plugin: figure{float64(peak) / chartMemoryLimit, mebibytes(peak)}, target: exporterPeakTarget,
	})
	return nil
}

// sampleExporter runs passes back to back, and returns the samples of resident memory from each quarter of them.
func (b *bench) sampleExporter(ctx context.Context, passes int) (quarters [4][]int64, err error) {
	log.Printf("measuring %d passes of serve-metrics", passes)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	process := exec.CommandContext(ctx, b.program(rig.BinaryName), "serve-metrics", "-A", "--listen=127.0.0.1:0", "--interval=1ms")
	process.Env, process.Cancel = b.admin.env, func() error { return process.Process.Signal(syscall.SIGTERM) }
	stderr, err := process.StderrPipe()
	if err != nil {
		return quarters, err
	}
	if err := process.Start(); err != nil {
		return quarters, err
	}
	defer func() {
		cancel()
		_ = process.Wait()
	}()
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	_, url, serves := strings.Cut(strings.TrimSpace(line), " serving ")
	if !serves {
		return quarters, fmt.Errorf("serve-metrics did not start: %s", line)
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()

	for done := 0; done < passes; time.Sleep(scrapeEvery) {
		got, err := scrape(ctx, url)
		if err != nil {
			return quarters, err
		}
		if err := checkScrape(got, b.fleet.size); err != nil {
			return quarters, err
		}
		done = int(got["cozy_diagnose_passes_total/complete"])
		quarter := min(4*done/passes, 3)
		quarters[quarter] = append(quarters[quarter], int64(got["process_resident_memory_bytes"]))
	}
	return quarters, nil
}

func exporterRow(passes, size int, early, late int64) row {
	return row{
		name:   fmt.Sprintf("`serve-metrics`, resident memory in the last quarter of %d passes, %d tenants", passes, size),
		beside: "itself in the second quarter, " + mebibytes(early),
		unit:   times, plugin: figure{float64(late) / float64(early), mebibytes(late)}, target: exporterTarget,
	}
}

// checkScrape fails unless every pass was complete, and the last one right. A pass that reads nothing leaks nothing.
func checkScrape(got map[string]float64, size int) error {
	if spoilt := got["cozy_diagnose_passes_total/failed"] + got["cozy_diagnose_passes_total/incomplete"]; spoilt > 0 {
		return fmt.Errorf("%g passes of serve-metrics were not complete", spoilt)
	}
	blocked, healthy := int(got["cozy_diagnose_releases/blocked"]), int(got["cozy_diagnose_releases/healthy"])
	if hasPassed := got["cozy_diagnose_passes_total/complete"] > 0; hasPassed && (blocked != size/deadlockEvery || blocked+healthy != size*entriesPerTenant) {
		return fmt.Errorf("serve-metrics counts %d blocked and %d healthy among %d tenants", blocked, healthy, size)
	}
	return nil
}

// scrape returns gauges and counters by their name and their labels' values, joined with slashes.
func scrape(ctx context.Context, url string) (map[string]float64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(response.Body)
	values := map[string]float64{}
	for name, family := range families {
		for _, metric := range family.GetMetric() {
			key := name
			for _, label := range metric.GetLabel() {
				key += "/" + label.GetValue()
			}
			values[key] = metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
		}
	}
	return values, err
}
