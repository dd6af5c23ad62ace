package lab

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"
)

var shared *Lab

func TestMain(m *testing.M) {
	var err error
	if shared, err = Start(context.Background(), Options{Audit: true, TenantNames: []string{"*.tenant-blue.svc"}}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = shared.Close() }()
	m.Run()
}

func fresh(t testing.TB) *Lab {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, shared.Reset()) })
	return shared
}

func objects(t testing.TB, documents ...string) []*unstructured.Unstructured {
	t.Helper()
	parsed := make([]*unstructured.Unstructured, len(documents))
	for i, document := range documents {
		parsed[i] = &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(document), parsed[i]))
	}
	return parsed
}

func configFrom(t *testing.T, kubeconfig []byte) *rest.Config {
	t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	require.NoError(t, err)
	return config
}

func clientFrom(t *testing.T, kubeconfig []byte) kubernetes.Interface {
	t.Helper()
	return kubernetes.NewForConfigOrDie(configFrom(t, kubeconfig))
}

// opened takes the results of a constructor, and closes the Endpoint when the test ends.
func opened(t *testing.T) func(*Endpoint, error) *Endpoint {
	return func(endpoint *Endpoint, err error) *Endpoint {
		t.Helper()
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, endpoint.Close()) })
		return endpoint
	}
}
