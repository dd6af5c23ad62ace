package collect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// place is a cluster as one session reads it.
type place struct {
	session *session
	ctx     context.Context
	// reader is nil when the cluster could not be reached. That is recorded once, and not for each read.
	reader   source.Reader
	site     facts.Site
	optional bool
}

var errUnreached = errors.New("its cluster could not be read")

// detail returns the place for reads that a verdict can do without.
func (p place) detail() place {
	p.optional = true
	return p
}

func (p place) ref(kind source.Kind, namespace, name string) facts.Ref {
	return refIn(p.site, kind, namespace, name)
}

func refIn(site facts.Site, kind source.Kind, namespace, name string) facts.Ref {
	if kind.ClusterScoped {
		namespace = ""
	}
	return facts.Ref{Site: site, Group: kind.Group, Kind: kind.Name, Namespace: namespace, Name: name}
}

func kindOf(ref facts.Ref) source.Kind { return source.KindOf(ref.Group, "", ref.Kind) }

func (p place) note(what string, err error) {
	if errors.Is(err, errUnreached) {
		return
	}
	if p.site.Role != facts.InManagement {
		what = fmt.Sprintf("%s (%s)", what, p.site.Role)
	}
	s := p.session
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.entry.Unread {
		if known := &s.entry.Unread[i]; known.What == what {
			known.Needed = known.Needed || !p.optional
			return
		}
	}
	s.entry.Unread = append(s.entry.Unread, facts.Unread{What: what, Reason: err.Error(), Needed: !p.optional})
}

// factOf is the one place where an error becomes absent or unknown.
func factOf[T any](p place, what string, value T, err error) facts.Fact[T] {
	switch {
	case err == nil:
		return facts.Known(value)
	case errors.Is(err, source.ErrNotFound):
		return facts.Absent[T]()
	}
	return unread[T](p, what, err)
}

func unread[T any](p place, what string, err error) facts.Fact[T] {
	p.note(what, err)
	return facts.Unknown[T](err.Error())
}

// patiently runs a read, and gives up the entry's turn if another cluster keeps it waiting.
// That is what lets silent tenants time out side by side.
func (p place) patiently(read func()) {
	if p.site.Role != facts.InManagement {
		const turnsPerTimeout = 50
		defer time.AfterFunc(p.session.Timeout/turnsPerTimeout, p.session.yield).Stop()
	}
	read()
}

func (p place) fetch(kind source.Kind, namespace, name string) (object []byte, err error) {
	if p.reader == nil {
		return nil, errUnreached
	}
	p.patiently(func() { object, err = p.reader.Get(p.ctx, kind, namespace, name) })
	return object, err
}

func decoded[T any](object []byte, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	into := new(T)
	return into, source.Decode(object, into)
}

// get reads an object once for the session.
func get[T any](p place, ref facts.Ref) facts.Fact[*T] {
	object, err := decoded[T](p.fetchOnce(kindOf(ref), ref))
	return factOf(p, ref.Full(), object, err)
}

// getAgain reads an object as it is now.
func getAgain[T any](p place, ref facts.Ref) facts.Fact[*T] {
	object, err := decoded[T](p.fetch(kindOf(ref), ref.Namespace, ref.Name))
	return factOf(p, ref.Full(), object, err)
}

func (p place) fetchOnce(kind source.Kind, ref facts.Ref) ([]byte, error) {
	return shared(p.session, "get "+p.site.ID+" "+ref.Group+" "+ref.Full(), func() ([]byte, error) {
		return p.fetch(kind, ref.Namespace, ref.Name)
	})
}

func exists(p place, ref facts.Ref) facts.Existence {
	return facts.Map(get[struct{}](p, ref), func(*struct{}) struct{} { return struct{}{} })
}

// list reads a collection once, keeping only what reduce returns. A query has one reduce.
func list[Object, T any](p place, query source.Query, reduce func(*Object) T) facts.Fact[[]T] {
	if p.reader == nil {
		return facts.Unknown[[]T](errUnreached.Error())
	}
	// Releases in one namespace would otherwise each list the same Pods, Jobs and Events.
	reads := &p.session.lists
	if p.site != facts.Management {
		reads = &p.session.reads
	}
	items, err := remember(reads, fmt.Sprint("list ", p.site.ID, query), func() (items []T, err error) {
		p.patiently(func() {
			err = p.reader.List(p.ctx, query, func(raw []byte) error {
				object, err := decoded[Object](raw, nil)
				if err != nil {
					return inObject(raw, err)
				}
				items = append(items, reduce(object))
				return nil
			})
		})
		return items, err
	})
	if err != nil {
		return unread[[]T](p, describeList(query.Kind, query.Namespace), err)
	}
	return facts.Known(items)
}

func describeList(kind source.Kind, namespace string) string {
	if namespace == "" {
		return kind.Name + "s"
	}
	return kind.Name + "s in " + namespace
}

// inObject says which item of a list could not be decoded.
func inObject(raw []byte, problem error) error {
	var head objectMeta
	if source.Decode(raw, &head) != nil {
		return problem
	}
	return fmt.Errorf("in %s, %w", head.Metadata.Name, problem)
}
