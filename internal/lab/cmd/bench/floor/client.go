package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

var errNotFound = errors.New("not found")

// client is one HTTP/2 connection to an API server.
type client struct {
	http   http.Client
	server string
}

// newClient reads the lab's kubeconfigs, which have one cluster, one user and one value to a line.
func newClient(kubeconfig []byte) (*client, error) {
	values := map[string]string{}
	for line := range strings.Lines(string(kubeconfig)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		values[key] = value
	}
	ca, errCA := base64.StdEncoding.DecodeString(values["certificate-authority-data"])
	certificate, errCertificate := base64.StdEncoding.DecodeString(values["client-certificate-data"])
	key, errKey := base64.StdEncoding.DecodeString(values["client-key-data"])
	pair, errPair := tls.X509KeyPair(certificate, key)
	if err := errors.Join(errCA, errCertificate, errKey, errPair); err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ca)
	return &client{server: values["server"], http: http.Client{Timeout: time.Minute, Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: roots, Certificates: []tls.Certificate{pair}},
		ForceAttemptHTTP2: true,
		MaxConnsPerHost:   1,
		// On loopback, gzip only costs.
		DisableCompression: true,
	}}}, nil
}

// get decodes the reply as it arrives, keeping only the fields that into has.
func (c *client) get(path string, into any) error {
	reply, err := c.http.Get(c.server + path)
	if err != nil {
		return err
	}
	defer func() { _ = reply.Body.Close() }()
	switch reply.StatusCode {
	case http.StatusOK:
		return json.UnmarshalRead(reply.Body, into)
	case http.StatusNotFound:
		return fmt.Errorf("%s: %w", path, errNotFound)
	}
	return fmt.Errorf("%s: %s", path, reply.Status)
}

func (c *client) secret(namespace, name string) (map[string][]byte, error) {
	var secret struct {
		Data map[string][]byte `json:"data"`
	}
	err := c.get("/api/v1/namespaces/"+namespace+"/secrets/"+name, &secret)
	return secret.Data, err
}

type list[Item any] struct {
	Items []Item `json:"items"`
}

func (c *client) count(path string) (int, error) {
	var all list[struct{}]
	err := c.get(path, &all)
	return len(all.Items), err
}
