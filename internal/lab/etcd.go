package lab

import (
	"context"
	"net"
	"path/filepath"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

type etcd struct {
	url    string
	server *process
	client *clientv3.Client
}

func startEtcd(ctx context.Context, program, dir string) (*etcd, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	peer, err := freeAddress()
	if err != nil {
		return nil, err
	}
	e := &etcd{url: "http://" + address}
	e.server, err = startProcess(program, filepath.Join(dir, "etcd.log"),
		"--data-dir="+filepath.Join(dir, "etcd"),
		"--listen-client-urls="+e.url,
		"--advertise-client-urls="+e.url,
		"--listen-peer-urls=http://"+peer,
		"--initial-advertise-peer-urls=http://"+peer,
		"--initial-cluster=default=http://"+peer,
		"--unsafe-no-fsync",
		"--quota-backend-bytes=8000000000",
	)
	if err != nil {
		return nil, err
	}
	// gRPC backs off for a second after a refused connection, so dial only once etcd listens.
	err = e.server.await(ctx, func(context.Context) error {
		conn, err := net.DialTimeout("tcp", address, time.Second)
		if err != nil {
			return err
		}
		return conn.Close()
	})
	if err == nil {
		e.client, err = clientv3.New(clientv3.Config{Endpoints: []string{e.url}, Logger: zap.NewNop()})
	}
	if err == nil {
		err = e.server.await(ctx, func(ctx context.Context) error {
			_, err := e.client.Get(ctx, "/")
			return err
		})
	}
	if err != nil {
		e.stop()
		return nil, err
	}
	return e, nil
}

func (e *etcd) stop() {
	if e.client != nil {
		_ = e.client.Close()
	}
	e.server.stop()
}
