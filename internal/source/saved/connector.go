package saved

import (
	"context"
	"errors"

	"cozy-diagnose/internal/source"
)

// Connector stands in for the network: the only other cluster that it knows is the saved tenant, if there is one.
type Connector struct{ Tenant source.Reader }

// HasOverride implements source.Connector.
func (c Connector) HasOverride() bool { return c.Tenant != nil }

// Connect implements source.Connector.
func (c Connector) Connect(_ context.Context, target source.Target) (source.Connection, error) {
	switch {
	case !target.IsTenant:
		return nil, errors.New("it is not in the saved input")
	case c.Tenant == nil:
		return nil, errors.New("it is not in the saved input; give it with --tenant-from")
	}
	return connection{c.Tenant}, nil
}

type connection struct{ source.Reader }

func (connection) Route() (name, address string) { return "saved", "" }
func (connection) Close()                        {}
