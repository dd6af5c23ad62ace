//go:build unix

package lab

import "syscall"

// FreezeEtcd stops etcd without closing its connections, so that both API servers still have their caches.
func (l *Lab) FreezeEtcd() error { return l.etcd.server.cmd.Process.Signal(syscall.SIGSTOP) }

// ThawEtcd undoes FreezeEtcd.
func (l *Lab) ThawEtcd() error { return l.etcd.server.cmd.Process.Signal(syscall.SIGCONT) }
