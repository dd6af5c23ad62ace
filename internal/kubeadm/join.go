// Package kubeadm reads what kubeadm's bootstrap data tells a guest about joining a cluster.
package kubeadm

import (
	"net/url"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Join is the part of a JoinConfiguration that discovery by token depends on.
type Join struct {
	Discovery struct {
		BootstrapToken Discovery `json:"bootstrapToken" yaml:"bootstrapToken"`
	} `json:"discovery" yaml:"discovery"`
}

// Discovery is the token, where to present it, and whom to trust there.
type Discovery struct {
	Token             string   `json:"token" yaml:"token"`
	APIServerEndpoint string   `json:"apiServerEndpoint" yaml:"apiServerEndpoint"`
	CACertHashes      []string `json:"caCertHashes" yaml:"caCertHashes"`
}

// bootstrapData has the files of both formats, cloud-config and Ignition.
type bootstrapData struct {
	WriteFiles []struct {
		Path    string `yaml:"path"`
		Content string `yaml:"content"`
	} `yaml:"write_files"`
	Storage struct {
		Files []struct {
			Path     string `yaml:"path"`
			Contents struct {
				Source string `yaml:"source"`
			} `yaml:"contents"`
		} `yaml:"files"`
	} `yaml:"storage"`
}

// Where the bootstrap provider puts the JoinConfiguration in each format.
const (
	cloudConfigPath = "/run/kubeadm/kubeadm-join-config.yaml"
	ignitionPath    = "/etc/kubeadm.yml"
)

// Parse reports false for data in which no token is to be seen, as when it is compressed or encrypted.
func Parse(data []byte) (Discovery, bool) {
	var parsed bootstrapData
	var join Join
	if yaml.Unmarshal(data, &parsed) != nil || yaml.Unmarshal([]byte(parsed.joinFile()), &join) != nil {
		return Discovery{}, false
	}
	return join.Discovery.BootstrapToken, join.Discovery.BootstrapToken.Token != ""
}

func (d bootstrapData) joinFile() string {
	for _, file := range d.WriteFiles {
		if file.Path == cloudConfigPath {
			return file.Content
		}
	}
	for _, file := range d.Storage.Files {
		if file.Path == ignitionPath {
			content, _ := url.PathUnescape(strings.TrimPrefix(file.Contents.Source, "data:,"))
			return content
		}
	}
	return ""
}
