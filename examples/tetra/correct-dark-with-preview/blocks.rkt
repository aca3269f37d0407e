#lang htdp/isl+
;; An example submission written for playmark.
;; It is correct. Its board is a dark grid of painted cells inside a margin, with a
;; title over it, a shadow under the piece and the next piece beside it. The piece
;; falls on every seventh tick. main takes a world, and no constant is one.

(require 2htdp/image)
(require 2htdp/universe)

(define-struct tetra (color center cells))
(define-struct game (current next timer))

(define SIDE 24)
(define MARGIN 30)
(define OFFSETS
  '(("lime" (0 0) (1 0) (0 1) (1 1)) ("aqua" (-1 0) (0 0) (1 0) (2 0))
    ("white" (-1 0) (0 0) (1 0) (1 1)) ("blue" (-1 0) (0 0) (1 0) (-1 1))
    ("plum" (-1 0) (0 0) (1 0) (0 1)) ("red" (-1 1) (0 1) (0 0) (1 0))
    ("gold" (-1 0) (0 0) (0 1) (1 1))))

(define (tetra-at kind x)
  (make-tetra (first kind) (make-posn x 20)
              (map (λ (o) (make-posn (+ x (first o)) (+ 20 (second o)))) (rest kind))))
(define (random-tetra _) (tetra-at (list-ref OFFSETS (random 7)) (+ 1 (random 7))))

(define (alter f t) (make-tetra (tetra-color t) (f (tetra-center t)) (map f (tetra-cells t))))
(define (shift dx dy t) (alter (λ (p) (make-posn (+ dx (posn-x p)) (+ dy (posn-y p)))) t))
(define (ccw t)
  (local [(define c (tetra-center t))]
    (alter (λ (p) (make-posn (+ (posn-x c) (- (posn-y c) (posn-y p)))
                             (+ (posn-y c) (- (posn-x p) (posn-x c)))))
           t)))
(define (ok? t) (andmap (λ (p) (and (<= 0 (posn-x p) 9) (>= (posn-y p) 0))) (tetra-cells t)))
(define (lowest t) (if (ok? (shift 0 -1 t)) (lowest (shift 0 -1 t)) t))

(define (tock g)
  (cond [(< (game-timer g) 6) (make-game (game-current g) (game-next g) (add1 (game-timer g)))]
        [(ok? (shift 0 -1 (game-current g))) (make-game (shift 0 -1 (game-current g)) (game-next g) 0)]
        [else (make-game (game-next g) (random-tetra 0) 0)]))

;; A turn that meets a wall is tried again a column further in.
(define (press g k)
  (local [(define t (game-current g))
          (define (kicks u) (list u (shift 1 0 u) (shift -1 0 u)))
          (define tries (cond [(key=? k "left") (list (shift -1 0 t))]
                              [(key=? k "right") (list (shift 1 0 t))]
                              [(key=? k "a") (kicks (ccw t))]
                              [(key=? k "s") (kicks (ccw (ccw (ccw t))))]
                              [else '()]))]
    (make-game (first (append (filter ok? tries) (list t))) (game-next g) (game-timer g))))

(define (stamp tile cells scene)
  (foldr (λ (p s) (place-image tile (+ MARGIN (* SIDE (+ (posn-x p) 1/2)))
                               (+ MARGIN (* SIDE (- 39/2 (posn-y p)))) s))
         scene cells))
(define (tile c) (overlay (circle 4 "solid" "gray") (square (- SIDE 2) "solid" c)))
(define BACKDROP
  (stamp (square (- SIDE 2) "solid" "midnightblue")
         (build-list 200 (λ (i) (make-posn (remainder i 10) (quotient i 10))))
         (empty-scene 460 560 "black")))

(define (draw g)
  (local [(define now (game-current g))
          (define next (shift (- 13 (posn-x (tetra-center (game-next g)))) -5 (game-next g)))]
    (place-image
     (text "TETRA" 40 "white") 150 120
     (stamp (tile (tetra-color next)) (tetra-cells next)
            (stamp (tile (tetra-color now)) (tetra-cells now)
                   (stamp (square (- SIDE 2) 60 "white") (tetra-cells (lowest now)) BACKDROP))))))

(define (main g) (big-bang g [to-draw draw] [on-tick tock] [on-key press]))
