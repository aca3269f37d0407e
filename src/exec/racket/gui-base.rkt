#lang racket/base
;; What a game may use of `racket/gui/base` without a display: drawing, and sounds that are not played.

(require racket/draw)

(provide (all-from-out racket/draw) play-sound bell)

(define (play-sound file asynchronous?) #t)
(define (bell) (void))
