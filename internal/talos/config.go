// Package talos reads what a Talos machine configuration says about joining a cluster.
package talos

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Config is the part of a machine configuration that joining depends on.
type Config struct {
	// Token is cluster.token, the kubelet's. It is not machine.token, which is trustd's.
	Token string
	// Host is the control plane's host:port, and PinnedAddress its entry in the hosts file.
	Host, PinnedAddress string
	CA                  []byte
	// Secrets are the values that must never be printed.
	Secrets []string
}

type document struct {
	Version string `yaml:"version"`
	Machine *struct {
		Token   string `yaml:"token"`
		Network struct {
			ExtraHostEntries []struct {
				IP      string   `yaml:"ip"`
				Aliases []string `yaml:"aliases"`
			} `yaml:"extraHostEntries"`
		} `yaml:"network"`
	} `yaml:"machine"`
	Cluster struct {
		Token        string `yaml:"token"`
		Secret       string `yaml:"secret"`
		ControlPlane struct {
			Endpoint string `yaml:"endpoint"`
		} `yaml:"controlPlane"`
		CA struct {
			Certificate string `yaml:"crt"`
		} `yaml:"ca"`
	} `yaml:"cluster"`
}

// Parse finds the v1alpha1 document among those of a configuration. Its errors quote nothing from it.
func Parse(data []byte) (Config, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for number := 1; ; number++ {
		var doc document
		err := decoder.Decode(&doc)
		_, otherShape := errors.AsType[*yaml.TypeError](err)
		switch {
		case errors.Is(err, io.EOF):
			return Config{}, errors.New("corrupt bootstrap data: it holds no Talos v1alpha1 machine configuration")
		case err != nil && !otherShape:
			return Config{}, fmt.Errorf("corrupt bootstrap data: document %d is not valid YAML", number)
		case doc.Version != "v1alpha1" || doc.Machine == nil:
			continue
		case doc.Cluster.Token == "":
			return Config{}, errors.New("corrupt bootstrap data: it has no cluster.token")
		}
		return doc.config(), nil
	}
}

func (d document) config() Config {
	config := Config{Token: d.Cluster.Token, Secrets: []string{d.Cluster.Token, d.Cluster.Secret, d.Machine.Token}}
	if ca, err := base64.StdEncoding.DecodeString(d.Cluster.CA.Certificate); err == nil {
		config.CA = ca
	}
	endpoint, err := url.Parse(d.Cluster.ControlPlane.Endpoint)
	if err != nil || endpoint.Hostname() == "" {
		return config
	}
	config.Host = endpoint.Host
	if endpoint.Port() == "" {
		config.Host = net.JoinHostPort(endpoint.Hostname(), "443")
	}
	for _, entry := range d.Machine.Network.ExtraHostEntries {
		if slices.Contains(entry.Aliases, endpoint.Hostname()) {
			config.PinnedAddress = entry.IP
		}
	}
	return config
}
