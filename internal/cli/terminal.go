package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/muesli/termenv"
	"golang.org/x/term"

	"cozy-diagnose/internal/render"
)

func terminalOf(stream io.Writer) (fd int, ok bool) {
	file, isFile := stream.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func (a *app) canAsk() bool {
	file, isFile := a.In.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

func (a *app) screenOptions() render.Options {
	var options render.Options
	fd, terminal := terminalOf(a.Out)
	if terminal {
		options.Width, _, _ = term.GetSize(fd)
	}
	wanted := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	options.Color = a.color == colorAlways || a.color == colorAuto && wanted
	if options.Color && terminal {
		// Windows consoles print escapes as text until asked not to.
		_, _ = termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(a.Out))
	}
	return options
}

// progress is a line on a terminal that appears only once a run has taken a while.
type progress struct {
	done, total atomic.Int64
	stop        func()
}

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (a *app) startProgress() *progress {
	p := &progress{stop: func() {}}
	// Logged requests would tear the line.
	if _, terminal := terminalOf(a.Err); !terminal || a.cluster.verbosity > 0 {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(a.Err, stopped) })
	p.stop = func() {
		close(stopped)
		drawing.Wait()
	}
	return p
}

func (p *progress) draw(out io.Writer, stopped <-chan struct{}) {
	const width, delay, interval = 48, 500 * time.Millisecond, 100 * time.Millisecond
	for next, drawn := delay, false; ; next, drawn = interval, true {
		select {
		case <-stopped:
			if drawn {
				_, _ = fmt.Fprintf(out, "\r%*s\r", width, "")
			}
			return
		case <-time.After(next):
		}
		line := "Reading releases…"
		if total := p.total.Load(); total > 0 {
			line = fmt.Sprintf("Diagnosed %d of %d releases…", p.done.Load(), total)
		}
		_, _ = fmt.Fprintf(out, "\r%-*s", width, line)
	}
}
