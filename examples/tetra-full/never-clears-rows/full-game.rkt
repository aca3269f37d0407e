#lang racket
;; An example submission written for playmark.
;; What is wrong: full rows stay in the pile.

(require 2htdp/image 2htdp/universe)

;; The well is 20 rows, top first, of 10 colours or #f. A piece is the marked
;; cells of an n by n box whose corner is at (x, y), and turns with the box.
(struct piece (colour n x y marks))
(struct game (piece well points done?))

(define blank (make-list 10 #f))
(define kinds
  '((gold 2 (0 0) (1 0) (0 1) (1 1)) (skyblue 4 (0 1) (1 1) (2 1) (3 1))
    (coral 3 (2 0) (0 1) (1 1) (2 1)) (royalblue 3 (0 0) (0 1) (1 1) (2 1))
    (orchid 3 (1 0) (0 1) (1 1) (2 1)) (firebrick 3 (0 0) (1 0) (1 1) (2 1))
    (seagreen 3 (1 0) (2 0) (0 1) (1 1))))

(define (any-piece)
  (match-define (list* colour n marks) (list-ref kinds (random 7)))
  (piece colour n (random (- 11 n)) -2 marks))

(define (spots p)
  (for/list ([m (piece-marks p)]) (list (+ (piece-x p) (car m)) (+ (piece-y p) (cadr m)))))

(define (room? p well)
  (for/and ([s (spots p)])
    (match-define (list x y) s)
    (and (<= 0 x 9) (< y 20) (or (< y 0) (not (list-ref (list-ref well y) x))))))

(define (stamp p well)
  (define here (spots p))
  (for/list ([row well] [y 20])
    (for/list ([c row] [x 10]) (if (member (list x y) here) (piece-colour p) c))))

(define (offset p dx dy) (struct-copy piece p [x (+ (piece-x p) dx)] [y (+ (piece-y p) dy)]))
(define (clockwise p)
  (struct-copy piece p
               [marks (for/list ([m (piece-marks p)]) (list (- (piece-n p) 1 (cadr m)) (car m)))]))

(define (advance g)
  (match-define (game p well points _) g)
  (cond [(room? (offset p 0 1) well) (game (offset p 0 1) well points #f)]
        [else
         (game (any-piece) (stamp p well) (+ points 4)
               (ormap (λ (s) (negative? (cadr s))) (spots p)))]))

(define (respond g key)
  (define p (game-piece g))
  (define q (match key
              ["left" (offset p -1 0)]
              ["right" (offset p 1 0)]
              ["s" (clockwise p)]
              ["a" (clockwise (clockwise (clockwise p)))]
              [_ p]))
  (if (room? q (game-well g)) (struct-copy game g [piece q]) g))

(define (picture g)
  (for*/fold ([img (empty-scene 300 600)])
             ([(row y) (in-indexed (stamp (game-piece g) (game-well g)))]
              [(c x) (in-indexed row)] #:when c)
    (place-image (square 28 'solid c) (+ 15 (* 30 x)) (+ 15 (* 30 y)) img)))

(define (last-picture g)
  (overlay (text (~a "Game over: " (game-points g)) 20 'black) (picture g)))

(define (start-game)
  (big-bang (game (any-piece) (make-list 20 blank) 0 #f)
    (to-draw picture)
    (on-tick advance 1/3)
    (on-key respond)
    (stop-when game-done? last-picture)))

(start-game)
