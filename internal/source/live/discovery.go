package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	apidiscovery "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/source"
)

// inServedVersion runs a read against the kind's collection. A known kind is tried without discovery,
// which is asked only when the server does not have the expected version.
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
	if kind.Group != "" && (HasStatus(err, http.StatusNotFound) || lacksPermission(err)) {
		served, discoveryErr := c.discover(ctx, kind)
		switch {
		case errors.Is(discoveryErr, source.ErrNotServed), errors.Is(discoveryErr, errNotAPIServer):
			return nil, discoveryErr
		case discoveryErr == nil && served.Version != kind.Version:
			c.versions.Store(key, served)
			body, err = read(collectionPath(served, namespace))
		}
	}
	if lacksPermission(err) {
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

var errNotAPIServer = errors.New("the server does not answer like a Kubernetes API server")

// discover finds the kind in its own version, else in the first that has it.
func (c *Client) discover(ctx context.Context, kind source.Kind) (source.Kind, error) {
	if strings.ContainsAny(kind.Group+kind.Version, "/%") || strings.Contains(kind.Group+kind.Version, "..") {
		return kind, errors.New("not a valid apiVersion")
	}
	if kind.Version != "" || kind.Group == "" {
		found, err := c.findIn(ctx, kind, kind.Version)
		if kind.Group == "" || !errors.Is(err, source.ErrNotServed) && !HasStatus(err, http.StatusNotFound) {
			return found, err
		}
	}
	// A proxy's 404 looks just like the API server's, so only the list of groups can show that one is absent.
	list, err := document[metav1.APIGroupList](ctx, c, "/apis", "APIGroupList")
	if HasStatus(err, http.StatusNotFound) {
		return kind, fmt.Errorf("%w: 404 Not Found for /apis", errNotAPIServer)
	}
	if err != nil {
		return kind, err
	}
	at := slices.IndexFunc(list.Groups, func(group metav1.APIGroup) bool { return group.Name == kind.Group })
	if at < 0 {
		return kind, source.ErrNotServed
	}
	for _, version := range list.Groups[at].Versions {
		if found, err := c.findIn(ctx, kind, version.Version); !errors.Is(err, source.ErrNotServed) {
			return found, err
		}
	}
	return kind, source.ErrNotServed
}

func (c *Client) findIn(ctx context.Context, kind source.Kind, version string) (source.Kind, error) {
	list, err := document[metav1.APIResourceList](ctx, c, groupVersionPath(kind.Group, version), "APIResourceList")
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

// How long discovery is remembered. An answer expires because --wait may outlast a CRD's installation.
// A failure is kept briefly, so that those who queued behind it do not each sit through its retries.
const (
	answerLifetime  = 30 * time.Second
	failureLifetime = 2 * time.Second
)

// cachedDocument is the last attempt at one discovery document.
type cachedDocument struct {
	mu      sync.Mutex
	expires time.Time
	body    []byte
	err     error
}

func document[T any](ctx context.Context, c *Client, apiPath, kind string) (T, error) {
	var decoded T
	stored, _ := c.discovery.LoadOrStore(apiPath, &cachedDocument{})
	cached := stored.(*cachedDocument)
	cached.mu.Lock()
	defer cached.mu.Unlock()
	if !time.Now().Before(cached.expires) {
		body, err := c.fetch(ctx, apiPath, apiPath)
		if ctx.Err() != nil {
			return decoded, context.Cause(ctx)
		}
		var head metav1.TypeMeta
		if err == nil && (source.Decode(body, &head) != nil || head.Kind != kind) {
			err = errNotAPIServer
		}
		lifetime := answerLifetime
		if err != nil {
			lifetime = failureLifetime
		}
		cached.expires, cached.body, cached.err = time.Now().Add(lifetime), body, err
	}
	if cached.err != nil {
		return decoded, cached.err
	}
	err := source.Decode(cached.body, &decoded)
	return decoded, err
}

// acceptAggregated asks for all resources in one document. Kubernetes before 1.30 has only the beta.
const acceptAggregated = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," +
	"application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList"

func (c *Client) Discover(ctx context.Context, word string) (kinds []metav1.GroupKind, err error) {
	for _, root := range []string{"/api", "/apis"} {
		var list apidiscovery.APIGroupDiscoveryList
		body, err := c.do(ctx, root, func() *rest.Request {
			return c.request(http.MethodGet, root).SetHeader("Accept", acceptAggregated)
		})
		if err = cmp.Or(err, source.Decode(body, &list)); err != nil {
			return nil, err
		}
		for _, group := range list.Items {
			for _, version := range group.Versions {
				for _, resource := range version.Resources {
					kind := source.Kind{
						Group: group.Name, Name: ptr.Deref(resource.ResponseKind, metav1.GroupVersionKind{}).Kind,
					}
					if kind.IsSpelled(word, append(resource.ShortNames, resource.Resource, resource.SingularResource)...) {
						kinds = append(kinds, metav1.GroupKind{Group: kind.Group, Kind: kind.Name})
					}
				}
			}
		}
	}
	return kinds, nil
}
