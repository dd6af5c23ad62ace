package live

import (
	"context"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// inServedVersion runs a read against the kind's collection. A known kind is tried without discovery,
// which is asked, for that one group only, when the server does not have the expected version.
func (c *Client) inServedVersion(
	ctx context.Context, verb string, kind source.Kind, namespace string, read func(collection string) ([]byte, error),
) ([]byte, error) {
	key := kind.Group + "/" + kind.Name
	if served, ok := c.versions.Load(key); ok {
		kind = served.(source.Kind)
	} else if kind.Resource == "" {
		var err error
		if kind, err = c.discover(ctx, kind); err != nil {
			return nil, err
		}
	}
	body, err := read(collectionPath(kind, namespace))
	// Authorization comes before routing, so a kind that does not exist can be forbidden too.
	if kind.Group != "" && (HasStatus(err, http.StatusNotFound) || HasStatus(err, http.StatusForbidden)) {
		served, discoveryErr := c.discover(ctx, kind)
		switch {
		case errors.Is(discoveryErr, source.ErrNotServed):
			return nil, discoveryErr
		case discoveryErr == nil && served.Version != kind.Version:
			c.versions.Store(key, served)
			body, err = read(collectionPath(served, namespace))
		}
	}
	if HasStatus(err, http.StatusForbidden) {
		return nil, forbidden(verb, kind, namespace)
	}
	return body, err
}

func groupVersionPath(group, version string) string {
	if group == "" {
		return "/api/v1"
	}
	return path.Join("/apis", group, version)
}

func collectionPath(kind source.Kind, namespace string) string {
	if namespace == "" || kind.ClusterScoped {
		return path.Join(groupVersionPath(kind.Group, kind.Version), kind.Resource)
	}
	return path.Join(groupVersionPath(kind.Group, kind.Version), "namespaces", namespace, kind.Resource)
}

// discover finds the kind in its own version, else in the first that has it.
func (c *Client) discover(ctx context.Context, kind source.Kind) (source.Kind, error) {
	if strings.ContainsAny(kind.Group+kind.Version, "/%") || strings.Contains(kind.Group+kind.Version, "..") {
		return kind, errors.New("not a valid apiVersion")
	}
	if kind.Version != "" || kind.Group == "" {
		if found, err := c.findIn(ctx, kind, kind.Version); !errors.Is(err, source.ErrNotServed) || kind.Group == "" {
			return found, err
		}
	}
	group, err := document[metav1.APIGroup](ctx, c, path.Join("/apis", kind.Group))
	if errors.Is(err, source.ErrNotServed) {
		// Only a working API server's 404 shows that a group is absent.
		if _, err := document[metav1.APIVersions](ctx, c, "/api"); err != nil {
			return kind, errors.New("the server does not answer like a Kubernetes API server")
		}
	}
	if err != nil {
		return kind, err
	}
	for _, version := range group.Versions {
		if found, err := c.findIn(ctx, kind, version.Version); !errors.Is(err, source.ErrNotServed) {
			return found, err
		}
	}
	return kind, source.ErrNotServed
}

func (c *Client) findIn(ctx context.Context, kind source.Kind, version string) (source.Kind, error) {
	list, err := document[metav1.APIResourceList](ctx, c, groupVersionPath(kind.Group, version))
	if err != nil {
		return kind, err
	}
	at := slices.IndexFunc(list.APIResources, func(r metav1.APIResource) bool {
		return r.Kind == kind.Name && !strings.Contains(r.Name, "/")
	})
	if at < 0 {
		return kind, source.ErrNotServed
	}
	kind.Version, kind.Resource, kind.ClusterScoped = version, list.APIResources[at].Name, !list.APIResources[at].Namespaced
	return kind, nil
}

// discovered is one discovery document. Only answers are kept, so a failure is tried again.
type discovered struct {
	mu       sync.Mutex
	answered bool
	body     []byte
}

func document[T any](ctx context.Context, c *Client, apiPath string) (T, error) {
	var decoded T
	stored, _ := c.discovery.LoadOrStore(apiPath, &discovered{})
	cached := stored.(*discovered)
	cached.mu.Lock()
	defer cached.mu.Unlock()
	if !cached.answered {
		body, err := c.fetch(ctx, apiPath, nil, acceptJSON)
		if err != nil && !HasStatus(err, http.StatusNotFound) {
			return decoded, err
		}
		cached.answered, cached.body = true, body
	}
	if cached.body == nil {
		return decoded, source.ErrNotServed
	}
	err := source.Decode(cached.body, &decoded)
	return decoded, err
}
