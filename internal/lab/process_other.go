//go:build !linux

package lab

import "syscall"

// dieWithParent has no equivalent here, so only Lab.Close ends the servers.
func dieWithParent() *syscall.SysProcAttr { return nil }
