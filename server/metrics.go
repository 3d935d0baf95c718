package server

import (
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"hubbub/internal/ledger"
	"hubbub/realtime"
)

// Labels are kinds, causes and codes, which the source fixes; never ids or people's text.
type metrics struct {
	registry    *prometheus.Registry
	commitLag   *prometheus.HistogramVec
	entries     *prometheus.CounterVec
	deliveryLag prometheus.Histogram
	rebuilds    *prometheus.CounterVec
	refusals    *prometheus.CounterVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add, lags := promauto.With(registry), prometheus.ExponentialBuckets(0.001, 2, 14)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &metrics{
		registry: registry,
		commitLag: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "hubbub_commit_lag_seconds", Help: "From a group's oldest decision in Redis to its commit in SQL.", Buckets: lags,
		}, []string{"kind"}),
		deliveryLag: add.NewHistogram(prometheus.HistogramOpts{
			Name: "hubbub_delivery_lag_seconds", Help: "From a batch's publication to its last subscriber on this node.", Buckets: lags,
		}),
		entries:  counter("hubbub_entries_committed_total", "Writes that this node committed.", "kind"),
		rebuilds: counter("hubbub_rebuilds_total", "Partitions that this node rebuilt from SQL.", "kind", "cause"),
		refusals: counter("hubbub_refusals_total", "Requests that were answered with an error.", "code"),
	}
}

func (m *metrics) committed(p ledger.Partition, entries int, lag time.Duration) {
	m.commitLag.WithLabelValues(p.Kind()).Observe(lag.Seconds())
	m.entries.WithLabelValues(p.Kind()).Add(float64(entries))
}

func (m *metrics) refused(code string) { m.refusals.WithLabelValues(code).Inc() }

func (m *metrics) delivered(lag time.Duration) { m.deliveryLag.Observe(lag.Seconds()) }

func (m *metrics) watch(hub *realtime.Hub) {
	add := promauto.With(m.registry)
	gauge := func(name, help string, labels prometheus.Labels, read func(realtime.Stats) int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}, func() float64 { return float64(read(hub.Stats())) })
	}
	counter := func(name, help string, read func(realtime.Stats) int64) {
		add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read(hub.Stats())) })
	}
	const connections = "Open live connections."
	gauge("hubbub_connections", connections, prometheus.Labels{"transport": "websocket"}, func(s realtime.Stats) int64 { return s.WebSockets })
	gauge("hubbub_connections", connections, prometheus.Labels{"transport": "sse"}, func(s realtime.Stats) int64 { return s.EventStreams })
	gauge("hubbub_subscriptions", "Open subscriptions.", nil, func(s realtime.Stats) int64 { return s.Subscriptions })
	counter("hubbub_frames_sent_total", "Frames sent, without heartbeats.", func(s realtime.Stats) int64 { return s.FramesSent })
	counter("hubbub_readers_cut_total", "Connections cut for falling behind or going silent.", func(s realtime.Stats) int64 { return s.ReadersCut })
	counter("hubbub_gaps_repaired_total", "Times that SQL had what pub/sub had not brought.", func(s realtime.Stats) int64 { return s.GapsRepaired })
}

// Diagnostics serves /metrics and /debug/pprof/. It asks for no identity, so keep its address private.
func (s *Server) Diagnostics() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	// The command line is left out, because it may hold a token or a password.
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
