#lang racket/base
;; Stands in for the teachpack `picturing-programs`, which holds both images and worlds.

(require "image.rkt" "universe.rkt")

(provide (all-from-out "image.rkt" "universe.rkt")
         rotate-cw rotate-ccw rotate-180 show-it
         (rename-out [flip-horizontal reflect-horiz] [flip-vertical reflect-vert]))

(define (rotate-cw image) (rotate -90 image))
(define (rotate-ccw image) (rotate 90 image))
(define (rotate-180 image) (rotate 180 image))
(define (show-it image) image)
