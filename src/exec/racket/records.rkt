#lang racket/base
;; What the stand-in libraries note down as a submission runs.

(provide (struct-out recorded)
         record-world!          ; recorded -> void
         take-worlds!           ; -> (listof recorded), oldest first; they are then forgotten
         worlds-so-far          ; -> list: the world of each, which are not forgotten
         note-missing-picture!  ; string -> void
         missing-pictures)      ; -> (listof string)

;; One `big-bang`. `handlers` maps 'to-draw, 'on-tick, 'on-key, 'on-release, 'on-mouse,
;; 'stop-when and 'last-picture to procedures, and 'size to a list of width and height.
;; 'stop-when is always there, since any handler may end the game by `stop-with`.
(struct recorded (world handlers))

(define worlds '())
(define pictures '())

(define (record-world! world)
  (set! worlds (cons world worlds)))

(define (take-worlds!)
  (begin0 (reverse worlds) (set! worlds '())))

(define (worlds-so-far)
  (map recorded-world worlds))

(define (note-missing-picture! name)
  (unless (member name pictures)
    (set! pictures (cons name pictures))))

(define (missing-pictures)
  (reverse pictures))
