#lang racket
;; An example submission written for playmark.
;; What is wrong: there is no S and no Z.

(require 2htdp/image 2htdp/universe)

;; A cell is the complex number x+yi, with y upwards, so multiplying by i turns it.
(struct piece (colour origin offsets))

(define shapes
  '((green 0 1 +i 1+i) (blue -1 0 1 2) (purple -1 0 1 1+i) (cyan -1 0 1 -1+i)
    (orange -1 0 1 +i)))

(define (cells p) (map (curry + (piece-origin p)) (piece-offsets p)))
(define (between-walls? p) (for/and ([c (cells p)]) (<= 0 (real-part c) 9)))
(define (above-floor? p) (for/and ([c (cells p)]) (>= (imag-part c) 0)))
(define (move p by) (struct-copy piece p [origin (+ (piece-origin p) by)]))
(define (twist p by) (struct-copy piece p [offsets (map (curry * by) (piece-offsets p))]))

(define (random-piece)
  (define s (list-ref shapes (random (length shapes))))
  (define p (piece (car s) (+ (random 10) +19i) (cdr s)))
  (if (between-walls? p) p (random-piece)))

(define (fall p)
  (if (above-floor? (move p -i)) (move p -i) (random-piece)))

(define (control p key)
  (define q
    (case key
      [("left") (move p -1)]
      [("right") (move p 1)]
      [("a") (twist p +i)]
      [("s") (twist p -i)]
      [else p]))
  (if (and (between-walls? q) (above-floor? q)) q p))

(define (view p)
  (for/fold ([img (empty-scene 300 600)]) ([c (cells p)])
    (place-image (square 30 'solid (piece-colour p))
                 (* 30 (+ (real-part c) 1/2)) (* 30 (- 39/2 (imag-part c))) img)))

(define (main)
  (big-bang (random-piece) (to-draw view) (on-key control) (on-tick fall 0.3)))

(main)
