#lang racket
;; An example submission written for playmark.
;; It is correct. Pieces start inside the grid, in the middle. The score shares a scene
;; with the board, under it and beside it. At the end only a message is drawn, and
;; big-bang never stops.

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
  (piece colour n 3 0 marks))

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
  (match-define (game p well points done?) g)
  (cond [done? g]
        [(not (room? p well)) (game p well points #t)]
        [(room? (offset p 0 1) well) (game (offset p 0 1) well points #f)]
        [else
         (define kept (filter (λ (row) (memq #f row)) (stamp p well)))
         (define cleared (- 20 (length kept)))
         (game (any-piece) (append (make-list cleared blank) kept) (+ points 4 (* 25 cleared))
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
  (for*/fold ([img (place-image (text (~a (game-points g)) 20 'white) 270 430 (empty-scene 330 450 'black))])
             ([(row y) (in-indexed (stamp (game-piece g) (game-well g)))]
              [(c x) (in-indexed row)] #:when c)
    (place-image (square 19 'solid c) (+ 10 (* 20 x)) (+ 10 (* 20 y)) img)))

(define (screen g)
  (if (game-done? g)
      (overlay (text (~a "Game over: " (game-points g)) 20 'black) (empty-scene 330 450))
      (picture g)))

(define (start-game)
  (big-bang (game (any-piece) (make-list 20 blank) 0 #f)
    (to-draw screen)
    (on-tick advance 1/3)
    (on-key respond)))
