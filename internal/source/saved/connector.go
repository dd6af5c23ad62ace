package saved

import (
	"context"

	"cozy-diagnose/internal/source"
)

// Connector is the source.Connector for saved input. It can reach only the saved tenant, if there is one.
type Connector struct {
	Tenant source.Reader
	// Management, if it is set, is what the tenant's objects are checked against.
	Management *Store
}

func (c Connector) HasOverride() bool { return c.Tenant != nil }

func (c Connector) Connect(_ context.Context, target source.Target) (source.Connection, error) {
	switch {
	case !target.IsTenant:
		return nil, notSaved("it is not in the saved input")
	case c.Tenant == nil:
		return nil, notSaved("it is not in the saved input; give it with --tenant-from")
	}
	if tenant, isStore := c.Tenant.(*Store); isStore && c.Management != nil {
		checked, err := tenant.asTenantOf(c.Management, target.Name)
		if err != nil {
			return nil, err
		}
		return connection{checked}, nil
	}
	return connection{c.Tenant}, nil
}

type connection struct{ source.Reader }

func (connection) Route() (name, address string) { return "saved", "" }
func (connection) Close()                        {}
