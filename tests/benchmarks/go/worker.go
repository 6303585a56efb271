// A strlab worker in Go. It speaks the harness's protocol, so real Go takes turns with the model and is
// checked against the same reference. C supplies only the messages and the samples.
package main

/*
#include "base/protocol.h"
*/
import "C"

import (
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// The collector runs beside the program. In a burst this long, next to none of its work falls outside.
const shortestBurst = 2 * time.Millisecond

func bytesOf[T any](message *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(message)), unsafe.Sizeof(*message))
}

func receive[T any](message *T) {
	if got, _ := syscall.Read(C.SL_CONTROL_FD, bytesOf(message)); got != len(bytesOf(message)) {
		os.Exit(1)
	}
}

func send[T any](kind C.uint64_t, body T) {
	reply := C.sl_reply{kind: kind}
	copy(bytesOf(&reply)[unsafe.Sizeof(kind):], bytesOf(&body))
	if _, err := syscall.Write(C.SL_CONTROL_FD, bytesOf(&reply)); err != nil {
		os.Exit(1)
	}
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return
}

func collectedMemory() runtime.MemStats {
	runtime.GC()
	runtime.GC() // the first may only finish a cycle that was under way
	return memory()
}

func count(setup *C.sl_setup, samples samples) {
	empty := collectedMemory()
	work := prepare(setup, samples)
	ready := collectedMemory()
	checksum := work.pass()
	after := memory()
	held := collectedMemory()
	runtime.KeepAlive(work)

	send(C.SL_REPLY_READY, uint64(work.operations))
	receive(new(C.sl_request))
	counts := C.sl_counts{
		checksum:        C.uint64_t(checksum),
		allocations:     C.uint64_t(after.Mallocs - ready.Mallocs),
		allocated_bytes: C.uint64_t(after.TotalAlloc - ready.TotalAlloc),
	}
	if held.HeapAlloc > empty.HeapAlloc {
		counts.retained_bytes = C.uint64_t(held.HeapAlloc - empty.HeapAlloc)
	}
	send(C.SL_REPLY_COUNTS, counts)
}

func timePasses(work workload, passes, checksum uint64) (elapsed time.Duration) {
	together := passes
	if work.restore != nil {
		together = 1
	}
	for done := uint64(0); done < passes; done += together {
		if work.restore != nil {
			work.restore()
		}
		sum, start := uint64(0), time.Now()
		for i := uint64(0); i < together; i++ {
			sum += work.pass()
		}
		elapsed += time.Since(start)
		if sum != together*checksum {
			panic("a timed pass's checksum differs from the reference model's")
		}
	}
	return
}

// Warms up through three collections, if there is garbage, and returns the passes in the shortest burst.
func warmUp(work workload, checksum uint64) uint64 {
	passes := uint64(1)
	for timePasses(work, passes, checksum) < shortestBurst {
		passes *= 2
	}
	for before := memory(); ; {
		timePasses(work, passes, checksum)
		if now := memory(); now.NumGC >= 3 || now.Mallocs == before.Mallocs {
			return passes
		}
	}
}

func serve(work workload, checksum uint64) {
	fewest := warmUp(work, checksum)
	send(C.SL_REPLY_READY, uint64(work.operations))
	var request C.sl_request
	for receive(&request); request.kind != C.SL_REQUEST_FINISH; receive(&request) {
		passes := uint64(request.passes)
		if passes < fewest {
			passes = fewest
		}
		ns := C.uint64_t(timePasses(work, passes, checksum))
		send(C.SL_REPLY_BURST, C.sl_burst{passes: C.uint64_t(passes), ns: ns, cpu_ns: ns})
	}
	send(C.SL_REPLY_FINISHED, uint64(0))
}

func main() {
	setup := new(C.sl_setup)
	receive(setup)
	if samples := newSamples(setup); setup.task == C.SL_COUNT_WORK {
		count(setup, samples)
	} else {
		serve(prepare(setup, samples), uint64(setup.checksum))
	}
}
