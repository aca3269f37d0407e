#lang racket/base
;; What the stand-in libraries note down as a submission runs.

(require racket/list)

(provide (struct-out recorded)
         record-world!          ; recorded -> void
         take-worlds!           ; -> (listof recorded), oldest first; they are then forgotten
         worlds-so-far          ; -> list: the world of each, which are not forgotten
         note-missing-picture!  ; string -> void
         note-lost-picture!     ; string natural -> void, given the file and line of its dot
         note-lacking!          ; string -> void: a library was left out, or stood in for in part
         lacking-libraries      ; -> (listof string)
         adaptations            ; -> jsexpr: all that these three noted
         use-placeholder!       ; -> void: the running code has got hold of a placeholder
         used-placeholder?      ; -> boolean, since it was last forgotten
         forget-placeholder!)   ; -> void

;; One `big-bang`. `handlers` maps 'to-draw, 'on-tick, 'on-key, 'on-release, 'on-mouse,
;; 'stop-when and 'last-picture to procedures, and 'size to a list of width and height.
;; 'given-draw is the student's own procedure, which 'to-draw wraps afresh for each game.
;; 'stop-when is always there, since any handler may end the game by `stop-with`.
(struct recorded (world handlers))

(define worlds '())
(define pictures '())
(define dots '())
(define libraries '())
(define used? #f)

(define (record-world! world)
  (set! worlds (cons world worlds)))

(define (take-worlds!)
  (begin0 (reverse worlds) (set! worlds '())))

(define (worlds-so-far)
  (map recorded-world worlds))

(define (note-missing-picture! name)
  (unless (member name pictures)
    (set! pictures (cons name pictures))))

(define (note-lost-picture! file line)
  (set! dots (cons (list file line) dots)))

(define (note-lacking! name)
  (set! libraries (cons name libraries)))

(define (lacking-libraries)
  (remove-duplicates (reverse libraries)))

(define (adaptations)
  (hasheq 'pictures (reverse pictures) 'dots (remove-duplicates (reverse dots)) 'libraries (lacking-libraries)))

(define (use-placeholder!) (set! used? #t))
(define (used-placeholder?) used?)
(define (forget-placeholder!) (set! used? #f))
