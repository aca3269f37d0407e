#lang racket
;; An example submission written for playmark.
;; What is wrong: when a piece lands, respawn looks for a legal place without
;; ever lifting it off the floor, and loops for ever.

(require 2htdp/image 2htdp/universe)

;; A cell is the complex number x+yi, with y upwards, so multiplying by i turns it.
(struct piece (colour origin offsets))

(define shapes
  '((green 0 1 +i 1+i) (blue -1 0 1 2) (purple -1 0 1 1+i) (cyan -1 0 1 -1+i)
    (orange -1 0 1 +i) (pink -1+i +i 0 1) (red -1 0 +i 1+i)))

(define (cells p) (map (curry + (piece-origin p)) (piece-offsets p)))
(define (between-walls? p) (for/and ([c (cells p)]) (<= 0 (real-part c) 9)))
(define (above-floor? p) (for/and ([c (cells p)]) (>= (imag-part c) 0)))
(define (move p by) (struct-copy piece p [origin (+ (piece-origin p) by)]))
(define (twist p by) (struct-copy piece p [offsets (map (curry * by) (piece-offsets p))]))

(define (random-piece)
  (define s (list-ref shapes (random (length shapes))))
  (define p (piece (car s) (+ (random 10) +19i) (cdr s)))
  (if (between-walls? p) p (random-piece)))

(define (respawn p)
  (define q (struct-copy piece (random-piece) [origin (piece-origin p)]))
  (if (and (between-walls? q) (= (imag-part (piece-origin q)) 19)) q (respawn q)))

(define (fall p)
  (if (above-floor? (move p -i)) (move p -i) (respawn (move p -i))))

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
  (for/fold ([img (empty-scene 250 500)]) ([c (cells p)])
    (place-image (square 24 'solid (piece-colour p))
                 (* 25 (+ (real-part c) 1/2)) (* 25 (- 39/2 (imag-part c))) img)))

(define (run)
  (big-bang (random-piece) (to-draw view) (on-key control) (on-tick fall 0.3)))
