#lang racket/base
;; The placeholder for a picture that is lost, was not handed in, or is on the network.

(require (only-in 2htdp/image circle) "records.rkt")

(provide playmark:picture) ; (or/c string natural) -> image, given its name or the line of its dot

(define (playmark:picture name)
  (when (string? name)
    (note-missing-picture! name))
  (use-placeholder!)
  (circle 15 "solid" "goldenrod"))
