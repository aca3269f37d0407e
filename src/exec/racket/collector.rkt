#lang racket/base
;; A cheaper policy for the garbage collector, which takes effect when this module is run.
;;
;; Nearly all that the libraries allocate as they load stays alive. Racket's own policy copies it again each
;; time that memory doubles, which is a third of the time to load a submission. Here only new objects are
;; collected, until the heap is large enough to hold much garbage. Racket's policy then takes over.

(require ffi/unsafe/vm)

;; Racket, its libraries and a submission come to about 200 MiB.
(define SMALL-HEAP (* 320 1024 1024))
;; These are left to Racket. Without them, Racket 8.7 was measured to run all later code more slowly.
(define FIRST-COLLECTIONS 4)

(when (eq? (system-type 'vm) 'chez-scheme)
  (vm-eval `(let ([usual (collect-request-handler)] [count 0])
              (collect-request-handler
               (lambda ()
                 (set! count (+ count 1))
                 (if (and (> count ,FIRST-COLLECTIONS) (< (bytes-allocated) ,SMALL-HEAP)) (collect 0 1) (usual)))))))
