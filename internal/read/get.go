package read

import (
	"context"
	"errors"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Get reads an object once for the session.
func Get[T any](api API, ref facts.Ref) facts.Fact[*T] {
	object, err := Decoded[T](api.GetRaw(KindOf(ref), ref))
	return FactOf(api, ref.Full(), object, err)
}

// GetOptional is Get for an object that saved input need not have, since no finding rests on it.
func GetOptional[T any](api API, ref facts.Ref) facts.Fact[*T] {
	if _, err := api.GetRaw(KindOf(ref), ref); errors.Is(err, source.ErrNotSaved) {
		api.NoteUnlessAbsent(ref.Full(), err)
		return facts.Unknown[*T](err.Error())
	}
	return Get[T](api, ref)
}

// GetAgain reads an object as it is now.
func GetAgain[T any](api API, ref facts.Ref) facts.Fact[*T] {
	object, err := Decoded[T](api.GetRawAgain(KindOf(ref), ref.Namespace, ref.Name))
	return FactOf(api, ref.Full(), object, err)
}

func Exists(api API, ref facts.Ref) facts.Existence {
	return Get[struct{}](api, ref).Exists()
}

// Fetch reads an object outside any session.
func Fetch[T any](ctx context.Context, from source.Reader, ref facts.Ref) (*T, error) {
	return Decoded[T](from.Get(ctx, KindOf(ref), ref.Namespace, ref.Name))
}

// GetRaw is Get for a caller that decodes the object, and judges the error, itself.
func (api API) GetRaw(kind source.Kind, ref facts.Ref) ([]byte, error) {
	api.Session.Scrubber.Keep(ref.Name)
	return Remember(&api.Session.Reads, "get "+api.ClusterID.ID+" "+ref.Group+" "+ref.Full(), func() ([]byte, error) {
		return api.GetRawAgain(kind, ref.Namespace, ref.Name)
	})
}

// GetRawAgain is GetRaw for the object as it is now. Nothing keeps the bytes.
func (api API) GetRawAgain(kind source.Kind, namespace, name string) (object []byte, err error) {
	if api.reader == nil {
		return nil, errUnreached
	}
	api.yieldIfSlow(func() { object, err = api.reader.Get(api.ctx, kind, namespace, name) })
	return object, markRefusal(api.ClusterID, source.RoleGets(kind), err)
}
