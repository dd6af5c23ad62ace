//go:build unix

// Launch runs a program with its output discarded, and prints its wall and CPU nanoseconds, peak resident bytes
// and exit status.
//
// A child starts with its parent's high-water mark of memory, so the parent has to be this small.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: launch PROGRAM [ARGUMENT...]")
		os.Exit(2)
	}
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Stderr = os.Stderr
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	if command.ProcessState == nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	// Only macOS counts in bytes.
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	fmt.Println(elapsed.Nanoseconds(), cpu.Nanoseconds(), peak, command.ProcessState.ExitCode())
}
