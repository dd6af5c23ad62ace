package capi

import (
	"context"
	"strings"
	"sync"

	"cozy-diagnose/internal/source"
)

// InStoredVersion reads Cluster API's kinds in the other API version once a conversion has failed. The webhook that
// converts is part of the controller, so it is down just when it matters, and the stored version needs none.
func InStoredVersion(management source.Reader) source.Reader { return &converting{Reader: management} }

type converting struct {
	source.Reader
	// stored has, by a kind's name, the version that answered.
	stored sync.Map
}

func (c *converting) Get(ctx context.Context, kind source.Kind, namespace, name string) (object []byte, err error) {
	err = c.inEitherVersion(kind, func(kind source.Kind) (bool, error) {
		object, err = c.Reader.Get(ctx, kind, namespace, name)
		return false, err
	})
	return object, err
}

func (c *converting) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	return c.inEitherVersion(query.Kind, func(kind source.Kind) (delivered bool, err error) {
		query.Kind = kind
		err = c.Reader.List(ctx, query, func(object []byte) error {
			delivered = true
			return each(object)
		})
		return delivered, err
	})
}

func (c *converting) inEitherVersion(kind source.Kind, read func(source.Kind) (delivered bool, err error)) error {
	if version, known := c.stored.Load(kind.String()); known {
		kind.Version = version.(string)
	}
	delivered, err := read(kind)
	if err == nil || delivered || !strings.HasSuffix(kind.Group, source.Cluster.Group) || !conversionFailed(err) {
		return err
	}
	other := kind
	if other.Version = "v1beta1"; kind.Version == other.Version {
		other.Version = "v1beta2"
	}
	if _, err = read(other); err == nil {
		c.stored.Store(kind.String(), other.Version)
	}
	return err
}
