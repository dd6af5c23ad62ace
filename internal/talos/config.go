// Package talos reads what a Talos machine configuration says about joining a cluster.
package talos

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Config is the part of a machine configuration that joining depends on.
type Config struct {
	// Token is cluster.token, the kubelet's. It is not machine.token, which is trustd's.
	Token string
	// Host is the control plane's host:port, and PinnedAddress its entry in the hosts file.
	Host, PinnedAddress string
	// CA has every certificate that the worker trusts, in PEM.
	CA []byte
	// Secrets are the values that must never be printed.
	Secrets []string
}

type document struct {
	// Since v1.14 these may stand in documents of their own, which Kind tells apart.
	Kind      string `yaml:"kind"`
	Endpoint  string `yaml:"endpoint"`
	IssuingCA struct {
		Certificate string `yaml:"cert"`
	} `yaml:"issuingCA"`
	AcceptedCAs []string `yaml:"acceptedCAs"`
	Name        string   `yaml:"name"`
	Hostnames   []string `yaml:"hostnames"`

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
		CA          encodedCA   `yaml:"ca"`
		AcceptedCAs []encodedCA `yaml:"acceptedCAs"`
	} `yaml:"cluster"`
}

type encodedCA struct {
	Certificate string `yaml:"crt"`
}

// Parse reads all the documents of a configuration. Its errors quote nothing from it.
func Parse(data []byte) (Config, error) {
	var documents []document
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc document
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		}
		if _, otherShape := errors.AsType[*yaml.TypeError](err); err != nil && !otherShape {
			return Config{}, fmt.Errorf("corrupt bootstrap data: document %d is not valid YAML", len(documents)+1)
		}
		documents = append(documents, doc)
	}
	main := slices.IndexFunc(documents, func(doc document) bool { return doc.Version == "v1alpha1" && doc.Machine != nil })
	switch {
	case main < 0:
		return Config{}, errors.New("corrupt bootstrap data: it holds no Talos v1alpha1 machine configuration")
	case documents[main].Cluster.Token == "":
		return Config{}, errors.New("corrupt bootstrap data: it has no cluster.token")
	}
	return documents[main].config(documents), nil
}

func (d document) config(all []document) Config {
	config := Config{Token: d.Cluster.Token, Secrets: []string{d.Cluster.Token, d.Cluster.Secret, d.Machine.Token}}
	var trusted []string
	for _, ca := range slices.Insert(d.Cluster.AcceptedCAs, 0, d.Cluster.CA) {
		if decoded, err := base64.StdEncoding.DecodeString(ca.Certificate); err == nil {
			trusted = append(trusted, string(decoded))
		}
	}
	address, hosts := d.Cluster.ControlPlane.Endpoint, map[string]string{}
	pin := func(address string, names []string) {
		for _, name := range names {
			hosts[name] = address
		}
	}
	for _, entry := range d.Machine.Network.ExtraHostEntries {
		pin(entry.IP, entry.Aliases)
	}
	for _, other := range all {
		switch other.Kind {
		case "KubeClusterConfig":
			address = cmp.Or(other.Endpoint, address)
		case "KubeAPIServerCAConfig":
			trusted = append(append(trusted, other.AcceptedCAs...), other.IssuingCA.Certificate)
		case "StaticHostConfig":
			pin(other.Name, other.Hostnames)
		}
	}
	trusted = slices.DeleteFunc(trusted, func(ca string) bool { return ca == "" })
	config.CA = append(config.CA, strings.Join(trusted, "\n")...)
	if endpoint, err := url.Parse(address); err == nil && endpoint.Hostname() != "" {
		config.Host = net.JoinHostPort(endpoint.Hostname(), cmp.Or(endpoint.Port(), "443"))
		config.PinnedAddress = hosts[endpoint.Hostname()]
	}
	return config
}
