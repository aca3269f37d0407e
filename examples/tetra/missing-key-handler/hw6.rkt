#lang racket
;; An example submission written for playmark.
;; What is wrong: the key handler was never written, so pieces only fall.

(require 2htdp/image 2htdp/universe)

;; A cell is the complex number x+yi, with y upwards.
(struct piece (colour origin offsets))

(define shapes
  '((green 0 1 +i 1+i) (blue -1 0 1 2) (purple -1 0 1 1+i) (cyan -1 0 1 -1+i)
    (orange -1 0 1 +i) (pink -1+i +i 0 1) (red -1 0 +i 1+i)))

(define (cells p) (map (curry + (piece-origin p)) (piece-offsets p)))
(define (between-walls? p) (for/and ([c (cells p)]) (<= 0 (real-part c) 9)))
(define (above-floor? p) (for/and ([c (cells p)]) (>= (imag-part c) 0)))
(define (move p by) (struct-copy piece p [origin (+ (piece-origin p) by)]))

(define (random-piece)
  (define s (list-ref shapes (random (length shapes))))
  (define p (piece (car s) (+ (random 10) +19i) (cdr s)))
  (if (between-walls? p) p (random-piece)))

(define (fall p)
  (if (above-floor? (move p -i)) (move p -i) (random-piece)))

(define (view p)
  (for/fold ([img (empty-scene 250 500)]) ([c (cells p)])
    (place-image (square 24 'solid (piece-colour p))
                 (* 25 (+ (real-part c) 1/2)) (* 25 (- 39/2 (imag-part c))) img)))

(define (go speed)
  (big-bang (random-piece) (to-draw view) (on-tick fall speed)))
