package live

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"

	"k8s.io/client-go/rest"

	"cozy-diagnose/internal/source"
)

const (
	pageSize       = 500
	acceptMetadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + acceptJSON
)

// Get implements source.Reader.
func (c *Client) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	// Names come from clusters, and must not steer the request to another path.
	if name == "" || len(rest.IsValidPathSegmentName(name))+len(rest.IsValidPathSegmentName(namespace)) > 0 {
		return nil, fmt.Errorf("%q is not a valid object name", path.Join(namespace, name))
	}
	return c.inServedVersion(ctx, "get", kind, namespace, func(collection string) ([]byte, error) {
		object, err := c.fetch(ctx, path.Join(collection, url.PathEscape(name)), nil, acceptJSON)
		if saysMissing(err, name) {
			return nil, source.ErrNotFound
		}
		return object, err
	})
}

type pageResult struct {
	page page
	err  error
}

// List implements source.Reader. It fetches the next page while the caller works through this one.
func (c *Client) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if len(rest.IsValidPathSegmentName(query.Namespace)) > 0 {
		return fmt.Errorf("%q is not a valid namespace", query.Namespace)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	current, err := c.fetchPage(ctx, query, pageSize, "")
	for err == nil {
		next := make(chan pageResult, 1)
		if current.continuation != "" {
			go func(previous page) {
				following, err := c.pageAfter(ctx, query, previous)
				next <- pageResult{following, err}
			}(current)
		}
		for _, item := range current.items {
			if err := each(item); err != nil {
				return err
			}
		}
		if current.continuation == "" {
			return nil
		}
		result := <-next
		current, err = result.page, result.err
	}
	return err
}

// pageAfter continues a list. If the continuation has expired, it lists afresh and drops what was already delivered.
func (c *Client) pageAfter(ctx context.Context, query source.Query, previous page) (page, error) {
	next, err := c.fetchPage(ctx, query, pageSize, previous.continuation)
	if !HasStatus(err, http.StatusGone) || len(previous.items) == 0 {
		return next, err
	}
	if next, err = c.fetchPage(ctx, query, 0, ""); err != nil {
		return next, err
	}
	delivered := storageKey(previous.items[len(previous.items)-1])
	for len(next.items) > 0 && storageKey(next.items[0]) <= delivered {
		next.items = next.items[1:]
	}
	return next, nil
}

// storageKey is the key by which the server orders a list.
func storageKey(item []byte) string {
	var object struct {
		Metadata struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"metadata"`
	}
	_ = source.Decode(item, &object)
	return object.Metadata.Namespace + "/" + object.Metadata.Name
}

func (c *Client) fetchPage(ctx context.Context, query source.Query, limit int, continuation string) (page, error) {
	parameters := url.Values{}
	if limit > 0 {
		parameters.Set("limit", strconv.Itoa(limit))
	}
	if continuation != "" {
		parameters.Set("continue", continuation)
	}
	if query.MayLag && continuation == "" {
		parameters.Set("resourceVersion", "0")
	}
	if query.Labels != "" {
		parameters.Set("labelSelector", query.Labels)
	}
	accept := acceptJSON
	if query.MetadataOnly {
		accept = acceptMetadata
	}
	body, err := c.inServedVersion(ctx, "list", query.Kind, query.Namespace, func(collection string) ([]byte, error) {
		return c.fetch(ctx, collection, parameters, accept)
	})
	if err != nil {
		return page{}, err
	}
	return splitPage(body)
}
