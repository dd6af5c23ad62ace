package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"
)

type tenant struct {
	ref
	revision, wanted int
	// unjoined names the bootstrap data of each Machine that has no Node.
	unjoined []string
}

type findings struct {
	token, hookNeverRan bool
	nodes               int
}

// examine makes four reads. Unjoined Machines add their bootstrap data, the CSRs, the Jobs and Helm's record.
func (t *tenant) examine(management *client) (findings, error) {
	var found findings
	var group errgroup.Group
	group.Go(func() (err error) {
		found.token, found.nodes, err = t.readInside(management)
		return err
	})
	for _, name := range t.unjoined {
		group.Go(func() error { return errorOf(management.secret(t.Namespace, name)) })
	}
	if len(t.unjoined) > 0 {
		group.Go(func() error { return errorOf(management.count("/apis/batch/v1/namespaces/" + t.Namespace + "/jobs")) })
		group.Go(func() (err error) {
			found.hookNeverRan, err = t.hookNeverRan(management)
			return err
		})
	}
	err := group.Wait()
	return found, err
}

func (t *tenant) readInside(management *client) (token bool, nodes int, err error) {
	var admin, talos map[string][]byte
	var group errgroup.Group
	group.Go(func() (err error) {
		admin, err = management.secret(t.Namespace, t.Name+"-admin-kubeconfig")
		return err
	})
	group.Go(func() (err error) {
		talos, err = management.secret(t.Namespace, t.Name+"-talos-secrets")
		return err
	})
	if err := group.Wait(); err != nil {
		return false, 0, err
	}
	inside, err := newClient(admin["super-admin.conf"])
	if err != nil {
		return false, 0, err
	}
	defer inside.http.CloseIdleConnections()

	group.Go(func() (err error) {
		nodes, err = inside.count("/api/v1/nodes")
		return err
	})
	group.Go(func() error {
		secret, err := inside.secret("kube-system", "bootstrap-token-"+string(talos["bootstrapTokenId"]))
		if errors.Is(err, errNotFound) {
			return nil
		}
		token = bytes.Equal(secret["token-secret"], talos["bootstrapTokenSecret"])
		return err
	})
	if len(t.unjoined) > 0 {
		group.Go(func() error { return errorOf(inside.count("/apis/certificates.k8s.io/v1/certificatesigningrequests")) })
	}
	err = group.Wait()
	return token, nodes, err
}

type hook struct {
	LastRun struct {
		Phase string `json:"phase"`
	} `json:"last_run"`
}

func (t *tenant) hookNeverRan(management *client) (bool, error) {
	secret, err := management.secret(t.Namespace, fmt.Sprintf("sh.helm.release.v1.%s.v%d", t.Name, t.revision))
	if err != nil {
		return false, err
	}
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(secret["release"])))
	if err != nil {
		return false, err
	}
	var record struct {
		Hooks []hook `json:"hooks"`
	}
	err = json.UnmarshalRead(unpacked, &record)
	return slices.ContainsFunc(record.Hooks, func(h hook) bool { return h.LastRun.Phase == "" }), err
}

func errorOf[T any](_ T, err error) error { return err }
