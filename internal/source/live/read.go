package live

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"

	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"

	"cozy-diagnose/internal/source"
)

const (
	pageSize       = 500
	acceptMetadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + runtime.ContentTypeJSON
)

func (c *Client) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	// Names come from clusters, and must not steer the request to another path.
	if name == "" || len(rest.IsValidPathSegmentName(name))+len(rest.IsValidPathSegmentName(namespace)) > 0 {
		return nil, fmt.Errorf("%q is not a valid object name", path.Join(namespace, name))
	}
	return c.inServedVersion(ctx, "get", kind, namespace, func(collection string) ([]byte, error) {
		object, err := c.fetch(ctx, kind.String(), path.Join(collection, name))
		if isObjectNotFound(err, name) {
			return nil, source.ErrNotFound
		}
		return object, err
	})
}

// List implements source.Reader. It fetches the next page while the caller works through this one.
func (c *Client) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if len(rest.IsValidPathSegmentName(query.Namespace)) > 0 {
		return fmt.Errorf("%q is not a valid namespace", query.Namespace)
	}
	if query.Sparse && query.Namespace == "" {
		return c.listSparse(ctx, query, each)
	}
	var delivered string
	pages := pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := c.fetchPage(ctx, query, options)
		if expired := replyOf(err); expired.Code == http.StatusGone && delivered != "" {
			// The server may offer a token that goes on from the same key, at a newer resourceVersion.
			if options.Continue = expired.status.Continue; options.Continue != "" {
				page, err = c.fetchPage(ctx, query, options)
			} else {
				page, err = c.fetchAfter(ctx, query, delivered)
			}
		}
		if err == nil && page.Continue != "" && len(page.Items) > 0 {
			delivered = storageKey(page.Items[len(page.Items)-1])
		}
		return page, err
	}}
	err := pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error { return each(bytesOf(item)) })
	// The pager reports a context's end without its cause.
	if err != nil && err == ctx.Err() { //nolint:errorlint // A wrapped one has more to say.
		return context.Cause(ctx)
	}
	return err
}

// listSparse spares etcd a scan of the whole kind, which a consistent list by label would cost. The server's cache says
// only where to look, so every object that is delivered is current.
func (c *Client) listSparse(ctx context.Context, query source.Query, each func([]byte) error) error {
	cached, err := c.fetchPage(ctx, query, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil || len(cached.Items) == 0 {
		return err
	}
	namespace := path.Dir(storageKey(cached.Items[0]))
	isElsewhere := func(item runtime.Object) bool { return path.Dir(storageKey(item)) != namespace }
	if !slices.ContainsFunc(cached.Items, isElsewhere) {
		query.Namespace = namespace
	}
	query.Sparse = false
	return c.List(ctx, query, each)
}

// fetchAfter lists everything again and drops what was already delivered. It is for an expired continue token that the
// server offers no replacement for.
func (c *Client) fetchAfter(ctx context.Context, query source.Query, delivered string) (*metainternalversion.List, error) {
	all, err := c.fetchPage(ctx, query, metav1.ListOptions{})
	for err == nil && len(all.Items) > 0 && storageKey(all.Items[0]) <= delivered {
		all.Items = all.Items[1:]
	}
	return all, err
}

// storageKey is the key by which the server orders a list.
func storageKey(item runtime.Object) string {
	var object metav1.PartialObjectMetadata
	_ = source.Decode(bytesOf(item), &object)
	return object.Namespace + "/" + object.Name
}

func (c *Client) fetchPage(
	ctx context.Context, query source.Query, options metav1.ListOptions,
) (*metainternalversion.List, error) {
	body, err := c.inServedVersion(ctx, "list", query.Kind, query.Namespace, func(collection string) ([]byte, error) {
		return c.do(ctx, query.Kind.String(), func() *rest.Request { return c.listRequest(collection, query, options) })
	})
	if err != nil {
		return nil, err
	}
	return splitPage(body)
}

// listRequest asks for a consistent list, unless it is given a resourceVersion. With one, the server's cache would
// answer even while etcd is down.
func (c *Client) listRequest(collection string, query source.Query, options metav1.ListOptions) *rest.Request {
	request := c.request(http.MethodGet, collection)
	if options.Limit > 0 {
		request.Param("limit", strconv.FormatInt(options.Limit, 10))
	}
	if options.Continue != "" {
		request.Param("continue", options.Continue)
	}
	if options.ResourceVersion != "" {
		request.Param("resourceVersion", options.ResourceVersion)
	}
	if query.Labels != "" {
		request.Param("labelSelector", query.Labels)
	}
	if query.MetadataOnly {
		request.SetHeader("Accept", acceptMetadata)
	}
	return request
}
