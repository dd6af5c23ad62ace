package scenario

import (
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Event is something that a controller reported about an object in the World's namespace.
type Event struct {
	APIVersion, Kind, Name string
	Type, Reason, Message  string
	Age                    time.Duration
}

func (w *World) warn(k kind, name, reason, message string, age time.Duration) {
	w.Events = append(w.Events, Event{k.apiVersion, k.name, name, corev1.EventTypeWarning, reason, message, age})
}

func (o *objects) addEvents() {
	// Saved input takes the time from its newest timestamp, so something unrelated has just happened.
	o.addEvent("clock", Event{"batch/v1", "CronJob", "log-rotation", corev1.EventTypeNormal, "SawCompletedJob", "Saw completed job", 0})
	for i, event := range o.Events {
		o.addEvent(strconv.Itoa(i), event)
	}
}

func (o *objects) addEvent(id string, event Event) {
	about := kind{event.APIVersion, event.Kind}
	involved := o.reference(about, event.Name)
	involved.UID = o.uid(about, o.Namespace, event.Name)
	meta := o.meta(event.Name+"."+hexSum(o.seed("event/" + id))[:16], event.Age, nil)
	meta.Generation = 0
	o.add(kind{"v1", "Event"}, &corev1.Event{
		ObjectMeta: meta, InvolvedObject: *involved,
		Type: event.Type, Reason: event.Reason, Message: event.Message,
		FirstTimestamp: o.ago(event.Age), LastTimestamp: o.ago(event.Age), Count: 1,
	})
}
